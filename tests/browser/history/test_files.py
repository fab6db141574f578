"""Downloading one's games from More, opening a file there, and deleting one's data."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.places import finish, go_to, load
from tests.playing import ROUND, played

GAME = played(ROUND * 128, seed="files")
RECORD = GAME.record.to_json()
REVIEW = re.compile("#review/")


@pytest.fixture
def tab(visit):
    tab = visit(start={}, opened=False)
    load(tab, "#more")
    return tab


def open_file(tab, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "game.json", "mimeType": "text/plain", "buffer": content})


@pytest.mark.smoke
def test_download_brings_back_every_game_and_best_after_deleting_and_only_once(visit):
    tab = visit(opened=False)
    finished = finish(tab, size=3)
    tab.api("new")
    unfinished = tab.api("moves", dirs=ROUND * 8)
    load(tab, "#more")
    with tab.page.expect_download() as download:
        tab.click("Download my games")
    assert download.value.suggested_filename == "2048-games.json"
    content = download.value.path().read_bytes()
    tab.click("Delete my data")
    tab.click("Delete everything")
    expect(tab.page.locator("#best")).to_have_text("0")

    go_to(tab, "more")
    open_file(tab, content)
    outcome = tab.sheet.get_by_role("status")
    expect(outcome).to_contain_text("Added 2 games. The file\u2019s Best")
    expect(outcome).to_be_in_viewport()
    expect(tab.page.locator("#best")).to_have_text(f"{unfinished['score']:,}")
    tab.audit()
    open_file(tab, content)
    expect(outcome).to_contain_text("You had 2 games already.")
    load(tab, "#history")
    rows = tab.sheet.locator(".games li")
    scores = [f"{game['score']:,}" for game in (unfinished, finished)]
    expect(rows.locator("strong")).to_have_text(scores)
    expect(rows.locator("small")).to_contain_text(["From a file"] * 2)
    tab.click("Continue")
    tab.reaches(lambda state: state["board"] == unfinished["board"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_record_opens_in_the_analysis_screen(tab, encoding):
    open_file(tab, f"{RECORD}\r\n".encode(encoding))
    expect(tab.page).to_have_url(REVIEW)
    tab.press("Escape")
    expect(tab.sheet.get_by_role("status")).to_have_text("Added 1 game.")
    load(tab, "#history")
    expect(tab.sheet.locator(".games strong")).to_have_text([f"{GAME.score:,}"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECORD[:-9].encode(), "That file is damaged"),
        (RECORD.replace('"even"', '"<b>odd</b>"').encode(), "That file is damaged"),
        (b"\x89PNG", "not a file of games"),
        (b'{"gameState": "{}", "bestScore": "512"}', "a save from the original 2048"),
        (b'{"games": [{"record": null}]}', "its games were unfinished"),
        (b" " * (4 * 2**20 + 1), "too large"),
    ],
    ids=["cut short", "markup", "picture", "original", "unfinished", "too large"],
)
def test_refused_file_says_the_cause_and_changes_nothing(tab, content, cause):
    open_file(tab, content)
    expect(tab.sheet.get_by_role("alert")).to_contain_text(cause)
    assert tab.page.request.get(tab.direct + "games").json()["games"] == []


def test_wrong_file_is_refused_in_the_players_language(visit):
    tab = visit(locale="zh-CN", start={}, opened=False)
    load(tab, "#more")
    file = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"milk, eggs"}
    tab.sheet.locator("input[type=file]").set_input_files(file)
    expect(tab.sheet.get_by_role("alert")).to_contain_text("这不是对局文件")


def test_large_download_goes_in_parts_with_its_player_and_waits_out_a_rate_limit(tab):
    def game(number):
        record = played(ROUND, seed=str(number)).record.to_json()
        return {"record": json.loads(record), "filler": " " * 900_000}

    games = [*map(game, [0, 1, 2, 3, 4, 0]), {"record": None}]
    player, parts = {"best": {"4-even": {"score": 9000, "tile": 1024}}}, []

    def limit_the_second(route):
        parts.append(route.request.post_data_json)
        if len(parts) == 2:
            return route.fulfill(status=429, headers={"Retry-After": "4"})
        return route.continue_()

    tab.page.route("**/import", limit_the_second)
    open_file(tab, json.dumps({"player": player, "games": games}).encode())
    expect(tab.sheet.get_by_role("progressbar")).to_have_js_property("value", 1 / 6)
    expect(tab.sheet.get_by_role("status")).to_contain_text(
        "Added 5 games. You had 1 game already. Games in the file that have no moves: 1."
    )
    assert [part["player"] for part in parts] == [player] * 7
    expect(tab.page.locator("#best")).to_have_text("9,000")


def test_file_of_exactly_the_stated_size_opens(tab):
    open_file(tab, RECORD.encode().ljust(4 * 2**20))
    expect(tab.page).to_have_url(REVIEW)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"status": 413, "body": "<html>A proxy's page</html>"}, "too large for this server"),
        ({"status": 429, "headers": {"Retry-After": "7200"}}, "Try again in 2h 0m"),
        ({"status": 502}, "cannot be reached"),
    ],
)
def test_file_can_be_chosen_again_after_a_failure(tab, answer, words):
    tab.page.route("**/import", lambda route: route.fulfill(**answer), times=1)
    open_file(tab, RECORD.encode())
    expect(tab.sheet.get_by_role("alert")).to_contain_text(words)
    open_file(tab, RECORD.encode())
    expect(tab.page).to_have_url(REVIEW)


def test_download_says_why_there_is_no_file(tab):
    tab.page.route("**/devices/list", lambda route: route.abort(), times=1)
    tab.click("Download my games")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("cannot be reached")
    tab.click("Download my games")
    expect(tab.sheet).to_contain_text("nothing to download yet")


@pytest.mark.smoke
def test_deleting_removes_games_and_name_and_keeps_theme_and_language(visit):
    tab = visit(locale="zh-CN")
    finish(tab, size=3)
    tab.page.evaluate("document.cookie = 'twenty48_preferences=theme=dark&language=en&name=Ann'")
    load(tab, "#more")
    tab.click("Delete my data")
    expect(tab.sheet).to_contain_text("Your settings stay")
    tab.click("Delete everything")
    expect(tab.notice).to_have_text("Your data has been deleted.")
    assert tab.reaches(lambda state: state.get("rev") == 1)["best"] == 0
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    assert "Ann" not in tab.page.evaluate("document.cookie")
    go_to(tab, "history")
    expect(tab.sheet).to_contain_text("How far can you get?")
    expect(tab.sheet.locator(".games li")).to_have_count(0)
