import re

import pytest

from game.reading.errors import Cause
from game.web.languages import SOURCE, base_key
from harness import translations
from harness.server import ROOT
from tests.languages import TAGS, use_languages
from tests.playing import sqlite_only

ENGLISH = translations.read("en")
KNOWN = set(map(base_key, ENGLISH))


def blanks(text):
    return set(re.findall(r"{{\w+}}", text))


@pytest.mark.parametrize("tag", TAGS)
def test_catalogue_has_every_entry_and_no_other_with_the_same_blanks(tag):
    words = translations.read(tag)
    words.pop(SOURCE, None)
    assert set(map(base_key, words)) == KNOWN
    for key, text in words.items():
        base = base_key(key)
        english = blanks(ENGLISH.get(base) or ENGLISH[f"{base}_other"])
        # A form for one number, such as "your last game", can do without it.
        unsaid = {"{{count}}"} if key.endswith("_one") else set()
        assert text and english - unsaid <= blanks(text) <= english, key
        assert key == base or (base not in words and f"{base}_other" in words), key


@pytest.mark.parametrize("tag", sorted(set(TAGS) - {"en"}))
def test_translation_was_made_from_todays_english(tag):
    outdated = translations.outdated(translations.read(tag), ENGLISH)
    assert not outdated, f"revise these, then run: python -m harness.translations {tag}"


def test_change_to_an_english_entry_makes_it_outdated():
    words = translations.stamped({}, ENGLISH)
    changed = ENGLISH | {"play.start": "Begin", "files.added_one": "One more game."}
    assert translations.outdated(words, changed) == {"play.start", "files.added"}


def test_every_entry_that_the_code_names_exists():
    groups = "|".join({key.split(".")[0] for key in KNOWN})
    sources = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("templates/*")]
    pattern = rf"""["']((?:{groups})\.(?!js|html)\w+)["']"""
    named = {key for path in sources for key in re.findall(pattern, path.read_text())}
    assert len(named) > 30
    assert named - KNOWN == set()


def test_every_cause_of_an_unreadable_board_or_file_has_words():
    assert {f"unread.{cause}" for cause in Cause} <= KNOWN


@sqlite_only
def test_page_comes_in_the_browsers_language(client):
    for header, language in [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("tlh, zh-SG;q=0.5, en;q=0.2", "zh-Hans"),
        ("zh-Hans-HK,en;q=0.8", "zh-Hans"),
        ("zh-TW,zh;q=0.9,en;q=0.8", "zh-Hant"),
        ("zh-HK,en;q=0.8", "zh-Hant"),
        ("zh-MO", "zh-Hant"),
        ("zh-Hant-CN", "zh-Hant"),
        ("es-419", "es"),
        ("pt-BR", "pt"),
        ("pt-PT", "pt"),
        ("fr-CA", "fr"),
        ("de-CH-1996", "de"),
        ("ru-KZ", "ru"),
        ("ja-JP", "ja"),
        ("ko-KR", "ko"),
        ("en-GB, zh;q=0.9", "en"),
        ("zh;q=0", "en"),
        ("tlh", "en"),
        ("", "en"),
    ]:
        page = client.get("/", headers={"Accept-Language": header})
        assert f'<html lang="{language}"' in page.text, header


@sqlite_only
def test_partial_catalogue_is_served_whole_and_keeps_its_own_plurals(
    make_app, tmp_path, monkeypatch
):
    use_languages(tmp_path, monkeypatch, vi={"files.added_other": "Đã thêm {{count}} ván."})
    app = make_app()
    words = app.test_client().get(app.extensions["assets"].address("locales/vi.json")).json
    assert words["play.start"] == "Start"
    assert [key for key in words if key.startswith("files.added")] == ["files.added_other"]


def test_preferences_stay_text_in_the_page(client):
    client.set_cookie("twenty48_preferences", "theme=%22%3E%3Cb%3E&language=../x")
    page = client.get("/").text
    assert "<b>" not in page and '<html lang="en"' in page
