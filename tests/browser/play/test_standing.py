"""What takes a game off the leaderboards is said when it happens, and where one looks for them."""

import pytest
from playwright.sync_api import expect

from tests.browser.places import PHONE, finish, load, play_out, score_a_little
from tests.playing import ROUND

LEAVES = "takes this game off the leaderboard"


@pytest.mark.smoke
@pytest.mark.parametrize(("key", "why"), [("u", "With undo"), ("t", "With hints")])
def test_leaving_the_leaderboard_is_told_once_and_where_one_looks_for_it(visit, key, why):
    tab = visit(start={}, viewport=PHONE, opened=False)
    score_a_little(tab)
    tab.press(key)
    expect(tab.notice.get_by_text(LEAVES)).to_be_in_viewport(ratio=1)
    rev = tab.api("moves", dirs=ROUND)["rev"]
    tab.open().press(key, *ROUND)
    undos = key == "u"  # a second hint changes nothing, and the moves may all be one change
    tab.reaches(lambda state: state["rev"] > rev + undos)
    expect(tab.notice).not_to_contain_text(LEAVES)

    ended = play_out(tab)
    barred = f"{why}, so not on the leaderboard."
    expect(tab.open().result).to_contain_text(barred)
    expect(tab.page.locator("#best")).to_have_text(f"{ended['score']:,}")
    tab.click("Share")
    expect(tab.sheet).to_contain_text(barred)
    load(tab, "#leaderboard")
    expect(tab.sheet).to_contain_text(f"Your current game · {barred}")


def test_undo_from_an_ending_says_that_its_score_stands_and_start_ends_the_note(visit):
    tab = visit()
    ended = finish(tab)
    tab.open().press("u")
    expect(tab.notice).to_have_text(f"Only your {ended['score']:,} counts for the leaderboard.")
    tab.page.click("#start")
    tab.reaches(lambda state: state["ranked"])
    assert "leaderboard" not in tab.notice.inner_text()
