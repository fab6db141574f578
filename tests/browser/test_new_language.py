from playwright.sync_api import expect

from tests.browser.places import go_to
from tests.languages import use_languages
from tests.playing import sqlite_only

PARTLY_GERMAN = {"language.name": "Deutsch", "play.score": "Punkte", "menu.history": "Verlauf"}


@sqlite_only
def test_new_language_is_one_file_with_english_for_what_it_lacks(
    visit, serve, tmp_path, monkeypatch
):
    use_languages(tmp_path, monkeypatch, de=PARTLY_GERMAN)
    tab = visit(serve(), locale="de-AT")
    expect(tab.page.locator("html")).to_have_attribute("lang", "de")
    expect(tab.page.locator(".scores dt")).to_have_text(["Punkte", "Best"])
    go_to(tab, "settings")
    expect(tab.page.get_by_role("button", name="Deutsch", pressed=True)).to_be_visible()
    tab.click("Back")
    expect(tab.sheet.locator(".row strong")).to_contain_text(["Learn", "Verlauf"])
