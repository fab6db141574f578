"""Puzzles from a player's own games."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import TILES, tiles_of
from tests.browser.places import PHONE, finish, go_to, load

FIVE_PUZZLES = "puzzles 13"


def with_puzzles(visit, **look):
    """A tab on the first of five puzzles."""
    tab = visit(opened=False, **look)
    game = finish(tab, seed=FIVE_PUZZLES)["id"]
    assert tab.page.request.get(f"{tab.url}games/{game}/review").ok
    load(tab, "#puzzles")
    return tab


def test_right_answer_is_played_out_and_a_wrong_one_is_shown_the_better_move(visit):
    tab = with_puzzles(visit)
    for right in (True, False):
        expect(tab.sheet).to_contain_text("Find the best move")
        board = tab.page.request.get(tab.url + "puzzles").json()["puzzle"]["board"]
        hint = tab.api("analyse", board=board)["hint"]
        values = {way: value for way, value in hint["values"].items() if value is not None}
        best = hint["suggested"]
        way = best if right else min(values, key=values.get)
        tab.press(way)
        said = "That’s it!" if right else f"Not {way.title()}"
        expect(tab.sheet.locator(".headline h3")).to_have_text(said)
        drawn = tab.page.evaluate(TILES.replace("#board", ".puzzle > .board"))
        assert drawn == tiles_of(hint["after"][best] if right else board)
        expect(tab.sheet.locator(".advice .arrow")).to_have_count(0 if right else 1)
        tab.click("Next")


@pytest.mark.smoke
def test_puzzles_hide_the_answer_and_leave_the_game_alone(visit):
    tab = with_puzzles(visit, viewport=PHONE)
    before = tab.state
    for way in ("key", "swipe", "button"):
        expect(tab.sheet).to_contain_text("Find the best move")
        expect(tab.sheet.locator(".advice")).to_have_count(0)
        possible = tab.page.request.get(tab.url + "puzzles").json()["puzzle"]["next"]
        move = next(name for name, slide in possible.items() if slide)
        if way == "key":
            tab.press(move)
        elif way == "button":
            tab.sheet.get_by_role("button", name=move).press("Enter")
        else:
            x, y = {"left": (-80, 0), "right": (80, 0), "up": (0, -80), "down": (0, 80)}[move]
            tab.page.mouse.move(180, 340)
            tab.page.mouse.down()
            tab.page.mouse.move(180 + x, 340 + y)
            tab.page.mouse.up()
        expect(tab.sheet).to_contain_text(re.compile(f"That’s it!|Not {move.title()}"))
        expect(tab.sheet.locator(".primary")).to_be_in_viewport(ratio=1)
        tab.press("Enter")
    assert tab.state == before


def test_puzzles_keep_their_count_and_go_by_the_players_day(visit, serve, pass_days):
    tab = visit(url=serve(), timezone_id="America/Los_Angeles")
    tab.direct = tab.url
    assert tab.page.request.get(f"{tab.url}games/{finish(tab, seed=FIVE_PUZZLES)['id']}/review").ok
    first = tab.page.request.get(tab.url + "puzzles").json()
    puzzle, count = first["puzzle"], first["due"]
    ways = [way for way, slide in puzzle["next"].items() if slide]
    verdicts = (tab.api("analyse", board=puzzle["board"], played=way)["verdict"] for way in ways)
    load(tab, "#puzzles")
    expect(tab.sheet.locator(".meter")).to_have_text(f"1 / {count}")
    tab.press(next(way for way, one in zip(ways, verdicts, strict=True) if not one["right"]))
    expect(tab.sheet).to_contain_text("comes back tomorrow")
    pass_days(0.75)  # from 05:00 to 23:00 there, and past midnight in UTC
    tab.page.reload()
    expect(tab.sheet.locator(".meter")).to_have_text(f"2 / {count}")
    pass_days(0.1)
    tab.page.reload()
    expect(tab.sheet.locator(".meter")).to_have_text(f"1 / {count}")
    expect(tab.sheet.locator(".headline")).to_contain_text("You missed this one last time")


def test_puzzles_learn_and_the_menu_are_current_after_a_review(visit):
    tab = visit(opened=False)
    game = finish(tab, seed=FIVE_PUZZLES)["id"]
    go_to(tab.open(), "learn")
    expect(tab.sheet).to_contain_text("Review your last game")
    tab.sheet.get_by_role("button", name="Solve puzzles").click()
    expect(tab.sheet).to_contain_text("No puzzles yet")
    tab.page.goto(f"{tab.url}#review/{game}")
    expect(tab.sheet.locator(".reason")).to_be_visible()
    waiting = f" · {tab.page.request.get(tab.url + 'puzzles').json()['due']} puzzles"
    for part, words in (
        (".headline", "Find the best move"),
        (".split", "From your own games"),
        (".places", waiting),
    ):
        tab.click("Back")
        expect(tab.sheet.locator(part)).to_contain_text(words)
