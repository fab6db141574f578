import json
import re

import pytest

from game.reading.errors import Cause
from harness.server import ROOT
from tests.languages import use_languages
from tests.playing import sqlite_only

LOCALES = ROOT / "static/locales"
PLURAL = r"_(zero|one|two|few|many|other)$"


def entries(path):
    """The blanks in each entry, with plural forms under one name."""
    words = json.loads(path.read_bytes())
    assert all(words.values())
    assert all(re.sub(PLURAL, "_other", key) in words for key in words)
    return {re.sub(PLURAL, "", key): set(re.findall(r"{{\w+}}", words[key])) for key in words}


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*.json")), ids=lambda path: path.stem)
def test_catalogue_has_only_english_entries_with_the_same_blanks(path):
    found, english = entries(path), entries(LOCALES / "en.json")
    assert "language.name" in found
    assert found == {key: english.get(key) for key in found}


def test_chinese_is_complete():
    assert entries(LOCALES / "zh-Hans.json").keys() == entries(LOCALES / "en.json").keys()


def test_every_entry_that_the_code_names_exists():
    known = entries(LOCALES / "en.json")
    groups = "|".join({key.split(".")[0] for key in known})
    sources = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("templates/*")]
    pattern = rf"""["']((?:{groups})\.(?!js|html)\w+)["']"""
    named = {key for path in sources for key in re.findall(pattern, path.read_text())}
    assert len(named) > 30
    assert named - known.keys() == set()


def test_every_cause_of_an_unreadable_board_or_file_has_words():
    assert {f"unread.{cause}" for cause in Cause} <= entries(LOCALES / "en.json").keys()


@sqlite_only
@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("fr, zh-SG;q=0.5, en;q=0.2", "zh-Hans"),
        ("en-GB, zh;q=0.9", "en"),
        ("zh;q=0", "en"),
        ("zh-TW,en;q=0.8", "en"),
        ("zh-TW,zh;q=0.9,en;q=0.8", "en"),
        ("zh-HK,en;q=0.8", "en"),
        ("zh-MO", "en"),
        ("zh-Hant-CN,en;q=0.8", "en"),
        ("zh-Hans-HK,en;q=0.8", "zh-Hans"),
        ("zh-TW,zh-CN;q=0.9,en;q=0.8", "zh-Hans"),
        ("fr", "en"),
        ("", "en"),
    ],
)
def test_page_comes_in_the_browsers_language(make_app, tmp_path, monkeypatch, header, language):
    use_languages(tmp_path, monkeypatch)
    page = make_app().test_client().get("/", headers={"Accept-Language": header})
    assert f'<html lang="{language}"' in page.text


def test_preferences_stay_text_in_the_page(client):
    client.set_cookie("twenty48_preferences", "theme=%22%3E%3Cb%3E&language=../x")
    page = client.get("/").text
    assert "<b>" not in page and '<html lang="en"' in page
