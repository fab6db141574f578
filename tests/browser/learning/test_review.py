"""The review and the replay, and the look of every screen that follows from them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.places import PHONE, finish, load
from tests.browser.routes import stretched_to
from tests.grids import ABOUT_TO_LOSE
from tests.playing import played

REVIEW = "**/games/*/review"


def reviewed(visit, **look):
    """A tab on the review of a badly played game, and that review."""
    tab = visit(opened=False, **look)
    game = finish(tab, seed="review")["id"]
    load(tab, f"#review/{game}")
    expect(tab.sheet.locator(".reason")).to_be_visible()
    return tab, tab.page.request.get(f"{tab.url}games/{game}/review").json()


def is_on(tab, move):
    expect(tab.page.locator(".where")).to_contain_text(f"Move {move:,} of")


def marked(tab):
    return tab.sheet.locator(".advice i").evaluate_all(
        "(all) => all.flatMap((one, cell) => one.matches('.marked') ? [cell] : [])"
    )


def press(tab, title):
    tab.sheet.get_by_role("button", name=title).click()


def with_verdict(tab, review, **fields):
    """Open the review again, as if the server had found this."""
    tab.page.route(REVIEW, lambda route: route.fulfill(json=review | fields), times=1)
    tab.click("Close")
    expect(tab.sheet).to_have_count(0)
    tab.page.goto(f"{tab.url}#review/{tab.state['id']}")


@pytest.mark.parametrize("size", [(320, 568), (412, 860), (1280, 800)], ids=str)
def test_review_opens_on_its_verdict_and_a_moment_that_shows_it(visit, size):
    tab, review = reviewed(visit, viewport={"width": size[0], "height": size[1]})
    opening = review["turning_point"] or review["focus"]["moment"]["move"]
    moment = next(one for one in review["mistakes"] if one["move"] == opening)
    assert moment["marked"]
    is_on(tab, moment["move"])
    expect(tab.sheet.locator(".reason")).to_have_text(moment["reason"])
    expect(tab.sheet.locator(".advice .arrow")).to_have_attribute("data-dir", moment["better"])
    assert marked(tab) == moment["marked"]
    for part in (".headline", ".viewer > .board", ".verdict", ".primary"):
        expect(tab.sheet.locator(part)).to_be_in_viewport(ratio=1)
    expect(tab.sheet.get_by_text("Play from here")).to_be_in_viewport(ratio=1)
    tab.sheet.get_by_text("Compare the two moves").click()
    expect(tab.sheet.locator(".outcomes .board:visible")).to_have_count(2)
    press(tab, "Play from here")
    assert not tab.reaches(lambda state: state["board"] == moment["board"])["ranked"]


def test_verdict_says_what_cost_the_player_and_opens_there(visit):
    tab, review = reviewed(visit)
    costs = {10: 300, 20: 940, 30: 20}
    mistakes = [review["mistakes"][0] | {"move": at, "cost": cost} for at, cost in costs.items()]
    for kind, kept, turning_point, move, words in (
        ("corner", 0, None, 10, "out of the corners 100% of the time"),
        ("order", 30, None, 10, "You broke their order in 10 of 40 choices"),
        ("pairs", 15, 30, 30, "You missed 25 of 40 chances"),
        ("danger", 39, None, 10, "a needless risk in 1 of 40 tight spots"),
        (None, 0, 30, 30, "One move lost the game"),
        (None, 0, None, 20, "3 moves cost you about 1,300 points"),
    ):
        focus = kind and {"kind": kind, "kept": kept, "chances": 40, "moment": mistakes[0]}
        with_verdict(tab, review, mistakes=mistakes, focus=focus, turning_point=turning_point)
        expect(tab.sheet.locator(".headline")).to_contain_text(words)
        is_on(tab, move)
        finding = "here lost the game" if turning_point else "Better than"
        expect(tab.sheet.locator(".verdict strong")).to_contain_text(finding)
    with_verdict(tab, review, mistakes=[], focus=None, turning_point=None)
    expect(tab.sheet.locator(".headline")).to_have_text("No mistakes found")
    expect(tab.sheet.locator(".where")).to_contain_text(f"After move {review['moves']}")


def test_review_of_an_open_daily_board_says_why_it_cannot_be_played_from(visit):
    tab = visit(viewport=PHONE, start={}, opened=False)
    load(tab, f"#review/{finish(tab, daily=True)['id']}")
    expect(tab.sheet.locator(".reviewed")).to_be_visible()
    expect(tab.sheet.get_by_text("Others are still playing this daily board")).to_be_visible()
    expect(tab.sheet.get_by_role("button", name="Play from here")).to_have_count(0)


def test_game_can_be_looked_at_while_it_is_reviewed(visit):
    tab, held = visit(), []
    game = finish(tab, seed="review")
    tab.page.route(REVIEW, lambda route: held.append(route), times=1)
    load(tab, f"#review/{game['id']}")
    expect(tab.sheet.locator(".where")).to_contain_text(f"After move {game['moves']}")
    expect(tab.sheet.locator("progress")).to_be_visible()
    tab.audit()
    tab.press("Home", "right")
    is_on(tab, 2)
    held.pop().continue_()
    expect(tab.sheet.locator(".reviewed .headline")).to_be_visible()
    is_on(tab, 2)


def test_next_moment_goes_round_the_list_and_a_reload_keeps_the_position(visit):
    tab, review = reviewed(visit)
    rows = tab.sheet.locator(".row")
    listed = [int(title.split()[1]) for title in rows.locator("strong").all_inner_texts()]
    assert sorted(listed) == sorted(one["move"] for one in review["mistakes"])
    for move in [*listed[1:], listed[0]]:
        tab.click("Next moment")
        is_on(tab, move)
    rows.last.click()
    expect(tab.page).to_have_url(re.compile(rf"#review/[^/]+/{listed[-1]}$"))
    tab.page.reload()
    is_on(tab, listed[-1])
    tab.page.go_back()
    expect(tab.sheet).to_have_count(0)


def test_keys_go_through_the_mistakes_and_the_controls_stay_put(visit):
    tab, review = reviewed(visit, viewport=PHONE)
    watch = tab.sheet.locator(".controls .actions button").nth(1)
    top = "(button) => button.getBoundingClientRect().top + button.closest('dialog').scrollTop"
    place = watch.evaluate(top)
    tab.press("Home")
    for move in sorted({one["move"] for one in review["mistakes"]} - {1}):
        tab.press("Shift+ArrowRight")
        is_on(tab, move)
        assert watch.evaluate(top) == place
    tab.press("Home")
    tab.click("One move forward")
    is_on(tab, 2)
    expect(tab.sheet.locator(".verdict")).to_contain_text(re.compile("Good move|Better than"))
    expect(tab.sheet.locator(".advice")).to_be_visible()
    assert watch.evaluate(top) == place
    chart, label = (tab.sheet.locator(f".scrubber {part}").bounding_box() for part in ("svg", "p"))
    assert chart["y"] + chart["height"] < label["y"]
    tab.press("Space")
    expect(watch).to_have_text("Pause")


def test_whole_board_is_in_view_while_stepping_through_a_review_on_a_phone(visit):
    tab, _ = reviewed(visit, viewport=PHONE)
    buttons, parts = tab.sheet.locator(".controls .actions"), (".top", ".viewer > .board")
    for width, height in ((360, 640), (390, 664), (412, 780)):
        tab.page.set_viewport_size({"width": width, "height": height})
        buttons.evaluate("(buttons) => buttons.scrollIntoView({ block: 'end' })")
        title, board = (tab.sheet.locator(one).bounding_box() for one in parts)
        assert board["y"] >= title["y"] + title["height"], (width, height)


def test_pause_explains_the_move_played_the_better_one_or_else_the_best(visit):
    tab, review = reviewed(visit)
    frames = tab.page.request.get(f"{tab.url}games/{tab.state['id']}/replay").json()["frames"]
    listed, examples = {one["move"] - 1 for one in review["mistakes"]}, {}
    for position in sorted(set(range(len(frames) - 1)) - listed):
        way = frames[position + 1]["step"]["dir"]
        found = tab.api("analyse", board=frames[position]["board"], played=way)
        verdict, hint = found["verdict"], found["hint"]
        if verdict["right"]:
            examples.setdefault("good", (position, "Good move.", verdict))
        elif verdict["marked"]:
            examples.setdefault("worse", (position, f"Better than {way.title()}:", verdict))
        elif hint["marked"]:
            best = hint | {"dir": hint["suggested"]}
            examples.setdefault("no visible difference", (position, "Best move:", best))
        if len(examples) == 3:
            break
    assert len(examples) == 3
    for position, finding, advice in examples.values():
        tab.sheet.locator(".scrubber input").fill(str(position))
        expect(tab.sheet.locator(".verdict")).to_have_text(f"{finding} {advice['reason']}")
        expect(tab.sheet.locator(".advice .arrow")).to_have_attribute("data-dir", advice["dir"])
        assert marked(tab) == advice["marked"]


def test_speed_of_a_replay_and_speed_of_the_tiles_are_kept_apart(visit):
    tab = visit()
    replay = f"#replay/{finish(tab, size=3)['id']}"
    load(tab, replay)
    tab.page.get_by_label("Speed").fill("5")
    load(tab, "#settings")
    tab.page.get_by_label("Slow").check()
    load(tab, replay)
    expect(tab.page.get_by_label("Speed")).to_have_value("5")
    tab.page.get_by_label("Speed").fill("1")
    load(tab, "#settings")
    expect(tab.page.get_by_label("Slow")).to_be_checked()


@pytest.mark.smoke
def test_own_replay_opens_at_the_start_and_can_be_played_again(visit):
    tab = visit(start={}, opened=False)
    load(tab, f"#replay/{finish(tab, seed='again', size=3)['id']}")
    is_on(tab, 1)
    press(tab, "Retry with the same tiles")
    tab.shows(played([], seed="again", size=3))


def test_replay_reviews_nothing_until_asked_and_ends_at_its_last_move(visit):
    tab = visit(opened=False)
    game = finish(tab, seed="review")
    load(tab, f"#replay/{game['id']}/999999")
    expect(tab.page.locator(".where")).to_contain_text(f"After move {game['moves']}")
    assert not tab.state["hinted"]
    press(tab, "What went wrong?")
    expect(tab.sheet.locator(".primary")).to_have_text("Practise this")


def test_each_dot_picks_its_own_mistake_in_a_long_game(visit):
    tab, review = reviewed(visit, viewport=PHONE)
    moves = [2500, 2501, 4998, 4999, 5000]
    crowded = {
        "chart": [[move, 1000] for move in (1, *moves)],
        "mistakes": [review["mistakes"][0] | {"move": move} for move in moves],
    }
    tab.page.route("**/replay?*", stretched_to(5000))
    tab.page.route(REVIEW, lambda route: route.fulfill(json=review | crowded))
    tab.page.reload()
    for move in reversed(moves):
        tab.sheet.locator(f".dots [data-move='{move}']").click()
        is_on(tab, move)


def test_review_asks_nothing_and_an_undo_after_it_is_with_hints(visit):
    tab = visit(opened=False)
    finish(tab)
    tab.open().click("What went wrong?")
    expect(tab.sheet.locator(".reviewed")).to_be_visible()
    tab.click("Close")
    tab.press("u")
    expect(tab.notice).to_contain_text("counts for the leaderboard")
    assert tab.state["unranked_because"] == "coach"


def test_review_shows_that_it_is_working_and_recovers_from_a_failure(visit):
    tab, held = visit(start={"board": ABOUT_TO_LOSE}), []
    tab.press("left")
    tab.page.route(REVIEW, lambda route: held.append(route), times=1)
    with tab.page.expect_request(REVIEW):
        tab.click("What went wrong?")
    expect(tab.sheet.locator("progress:indeterminate")).to_be_visible()
    held.pop().abort()
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.audit()
    tab.click("Try again")
    expect(tab.sheet.locator(".reviewed .headline")).to_be_visible()


def test_game_too_like_the_coachs_is_told_so_and_not_offered_again(visit):
    tab = visit(viewport=PHONE)
    game = finish(tab)["id"]
    refusal = {"error": "like_the_coach", "message": "Refused."}
    tab.page.route("**/submit", lambda route: route.fulfill(status=409, json=refusal))
    load(tab, "#leaderboard")
    tab.page.get_by_label("Your name").fill("Ada")
    tab.click("Add to leaderboard")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("match the coach’s too closely")
    expect(tab.sheet.locator(".name-form :is(button, input)")).to_have_count(0)
    prospect = tab.page.request.get(f"{tab.url}games/{game}/standing").json()
    prospect["game"] |= {"submittable": False, "submitted": True}
    prospect["like_the_coach"] = True
    tab.page.route("**/standing?*", lambda route: route.fulfill(json=prospect))
    load(tab, f"#share/{game}")
    expect(tab.sheet.locator(".text-button")).to_contain_text("match the coach’s too closely")
    tab.fits()


def every_screen(tab):
    """Goes from a review through the other screens, and pauses on each."""
    yield
    load(tab, "#learn")
    expect(tab.sheet.locator(".primary")).to_be_visible()
    yield
    tab.sheet.locator(".row").first.click()
    move = tab.sheet.locator(".puzzle [aria-disabled=false]").first
    expect(move).to_be_visible()
    yield
    move.click()
    expect(tab.sheet.locator(".primary")).to_be_visible()
    yield
    load(tab, "#setup")
    tab.sheet.locator("textarea").fill("0 0 0 0 / 0 0 0 2 / 64 64 4 2 / 512 128 16 4")
    tab.sheet.locator(".primary").click()
    expect(tab.sheet.locator(".marked").first).to_be_visible()
    yield


def test_axe_finds_nothing_in_any_screen(visit, look):
    tab, _ = reviewed(visit, **look)
    for _ in every_screen(tab):
        tab.audit()


@pytest.mark.parametrize(("width", "font"), [(240, 16), (360, 32)])
def test_every_screen_fits_a_narrow_window_and_large_text(visit, width, font):
    tab, _ = reviewed(visit, viewport={"width": width, "height": 640})
    for _ in every_screen(tab):
        tab.fits(font)
