"""Each language reads whole on a small phone, and a new one is one file."""

import re

import pytest
from playwright.sync_api import expect

from game.web.languages import base_key
from harness import translations
from tests.browser.places import finish, go_to, load
from tests.languages import TAGS, use_languages
from tests.playing import sqlite_only

PARTLY_DUTCH = {"language.name": "Nederlands", "play.score": "Punten", "menu.history": "Verloop"}
#: What a language does with numbers, by the browser's own data.
NUMBERS = """(tag) => [
    (1234567).toLocaleString(tag)[1],
    Array.from({length: 200}, (_, count) => new Intl.PluralRules(tag).select(count)),
]"""


@pytest.mark.smoke
def test_each_language_has_its_plural_forms_and_groups_digits_as_the_browser_does(browser):
    with browser.new_page() as page:
        for tag in TAGS:
            words, (thousands, forms) = translations.read(tag), page.evaluate(NUMBERS, tag)
            counted = {base_key(key) for key in words if key != base_key(key)}
            wanted = {f"{key}_{form}" for key in counted for form in forms}
            assert wanted - words.keys() == set(), tag
            assert words["language.thousands"] == thousands, tag


@pytest.mark.parametrize("tag", TAGS)
def test_language_fits_320_pixels(visit, tag):
    tab = visit(locale=tag, viewport={"width": 320, "height": 568})
    expect(tab.page.locator("html")).to_have_attribute("lang", tag)
    tab.fits()
    ended = finish(tab)["id"]
    tab.open().fits()
    screens = ["menu", "daily", "learn", "lesson/corner", "history", "leaderboard", "settings"]
    for screen in [*screens, "more", "devices", "setup", f"share/{ended}", f"review/{ended}"]:
        load(tab, f"#{screen}")
        expect(tab.sheet).to_be_visible()
        expect(tab.sheet.locator(".empty[role=status]")).to_have_count(0)
        tab.fits()
        assert not re.search(r"undefined|{{|\b[a-z]+\.[a-z_]+\b", tab.sheet.inner_text()), screen


@sqlite_only
def test_new_language_is_one_file_with_english_for_what_it_lacks(
    visit, serve, tmp_path, monkeypatch
):
    use_languages(tmp_path, monkeypatch, nl=PARTLY_DUTCH)
    tab = visit(serve(), locale="nl-BE")
    expect(tab.page.locator("html")).to_have_attribute("lang", "nl")
    expect(tab.page.locator(".scores dt")).to_have_text(["Punten", "Best"])
    go_to(tab, "settings")
    expect(tab.page.get_by_role("button", name="Nederlands", pressed=True)).to_be_visible()
    tab.click("Back")
    expect(tab.sheet.locator(".row strong")).to_contain_text(["Learn", "Verloop"])
