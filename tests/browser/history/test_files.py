"""Downloading one's games from History, and opening a file there."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.places import finish, load
from tests.playing import ROUND, played

GAME = played(ROUND * 128, seed="files")
RECORD = GAME.record.to_json()


@pytest.fixture
def tab(visit):
    tab = visit()
    load(tab, "#history")
    return tab


def open_file(tab, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "game.json", "mimeType": "text/plain", "buffer": content})


@pytest.mark.smoke
def test_downloaded_games_open_in_another_browser_once(visit, tab):
    source = visit()
    scores = [finish(source, size=3)["score"] for _ in range(2)]
    source.api("new")
    source.api("moves", dirs=ROUND)
    load(source, "#history")
    with source.page.expect_download() as download:
        source.click("Download my games")
    assert download.value.suggested_filename == "2048-games.json"
    content = download.value.path().read_bytes()
    assert json.loads(content) == source.page.request.get(source.direct + "export").json()
    expect(source.sheet).to_contain_text("Downloaded 3 games as 2048-games.json. 1 game has its")

    open_file(tab, content)
    outcome = tab.sheet.locator(".files").get_by_role("status")
    expect(outcome).to_contain_text("Added 2 games. 1 game was left out")
    expect(outcome).to_be_in_viewport()
    rows = tab.sheet.locator(".games li")
    expect(rows.locator("strong")).to_have_text([f"{score:,} points" for score in scores[::-1]])
    expect(rows.locator(".tag")).to_have_text(["Imported"] * 2)
    tab.audit()
    open_file(tab, content)
    expect(outcome).to_contain_text("No games were added. 2 games were already in your History.")
    expect(rows).to_have_count(2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_record_opens_in_the_analysis_screen(tab, encoding):
    open_file(tab, f"{RECORD}\r\n".encode(encoding))
    expect(tab.sheet).to_contain_text("accuracy")
    expect(tab.sheet).not_to_contain_text("Practise your mistakes")
    tab.press("Escape")
    expect(tab.sheet.locator(".games li")).to_contain_text([f"{GAME.score:,} points"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECORD[:-9].encode(), "not whole JSON"),
        (RECORD.replace('"even"', '"<b>odd</b>"').encode(), "<b>odd</b>"),
        (b" " * (4 * 2**20 + 1), "larger than the limit of 4 MB"),
    ],
    ids=["cut short", "markup", "too large"],
)
def test_refused_file_says_the_cause_and_changes_nothing(tab, content, cause):
    open_file(tab, content)
    expect(tab.sheet.get_by_role("alert")).to_contain_text(cause)
    tab.page.reload()
    expect(tab.sheet).to_contain_text("No games yet")


def test_file_of_exactly_the_stated_size_opens(tab):
    open_file(tab, RECORD.encode().ljust(4 * 2**20))
    expect(tab.sheet.locator(".viewer")).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"status": 413, "body": "<html>A proxy's page</html>"}, "too large for this server"),
        ({"status": 429, "headers": {"Retry-After": "30"}}, "Wait 30 seconds"),
        ({"status": 502}, "cannot be reached"),
    ],
)
def test_file_can_be_chosen_again_after_a_failure(tab, answer, words):
    tab.page.route("**/import", lambda route: route.fulfill(**answer), times=1)
    open_file(tab, RECORD.encode())
    expect(tab.sheet.get_by_role("alert")).to_contain_text(words)
    open_file(tab, RECORD.encode())
    expect(tab.sheet.locator(".viewer")).to_be_visible()


def test_download_says_why_there_is_no_file(tab):
    tab.page.route("**/export", lambda route: route.abort(), times=1)
    tab.click("Download my games")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    tab.page.get_by_role("button", name="Download my games", exact=True).click()
    expect(tab.sheet).to_contain_text("no games to download")
