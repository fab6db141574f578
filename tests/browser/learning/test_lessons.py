"""Lessons, their place in Learn, and the offer of the first."""

import pytest
from playwright.sync_api import expect

from game import Board
from game.play.learning.lesson_steps import attempt
from game.play.learning.lessons import course
from harness.chromium import wait_for
from tests.browser.gamepad import Gamepad
from tests.browser.places import PHONE, finish, go_to, load
from tests.grids import ABOUT_TO_LOSE
from tests.lessons import solution

SHOWN = """() => Object.fromEntries([...document.querySelectorAll(".lesson .tile")]
    .map(({dataset}) => [dataset.cell, Number(dataset.value)]))"""


def open_at(tab, lesson, number=1):
    """A lesson goes on from the step after the last that was solved."""
    if number > 1:
        tab.api(f"lessons/{lesson}", step=number - 1, dirs=solution(course()[lesson][number - 2]))
    load(tab, f"#lesson/{lesson}")
    expect(tab.sheet.locator(".lesson .actions")).to_be_visible()
    return course()[lesson][number - 1]


def shows(tab, board):
    expected = {str(cell): value for cell, value in enumerate(board.cells) if value}
    wait_for(tab.page, f"JSON.stringify(({SHOWN})()) === JSON.stringify({expected})")


def says(tab, words):
    expect(tab.sheet.locator(".headline")).to_contain_text(words)


def go_on(tab):
    expect(tab.sheet.locator(".primary")).to_be_focused()
    tab.press("Enter")


def play_through(tab, lesson):
    for number, step in enumerate(course()[lesson], 1):
        expect(tab.sheet.get_by_role("img", name=f"Step {number} of 5")).to_be_visible()
        tab.press(*solution(step))
        expect(tab.sheet.locator(".primary")).to_be_focused()
        expect(tab.sheet).not_to_contain_text("undefined")
        if not step.goal:
            go_on(tab)


@pytest.mark.smoke
def test_lesson_is_played_through_and_learn_and_the_menu_move_on(visit):
    tab = visit()
    before = tab.state
    go_to(tab, "learn")
    tab.click("Start the lesson")
    play_through(tab, "basics")
    says(tab, "You made 32!")
    tab.click("Next: Keep a corner")
    says(tab, "Put the 128 in a corner")
    assert tab.page.url.endswith("#lesson/corner")
    tab.click("Back")
    says(tab, "Next: Keep a corner")
    expect(tab.sheet.locator(".lessons .text-button").first).to_have_text("How to play Done")
    tab.click("Back")
    expect(tab.sheet.locator(".places")).to_contain_text("Next: Keep a corner")
    assert tab.state == before


def test_wrong_move_shows_its_cost_and_a_second_brings_an_arrow(visit):
    tab = visit()
    step = open_at(tab, "corner", 4)
    tab.press("left")
    expect(tab.sheet.locator(".actions + .quiet")).to_have_text("Left: nothing moves.")
    for arrows in (0, 1):
        tab.press("up", "right")
        says(tab, "After Up, the 128 is out")
        shows(tab, attempt(step, ["up"]).scene.game.board)
        go_on(tab)
        shows(tab, Board.from_rows(step.board))
        expect(tab.sheet.locator(".advice [data-dir=right]")).to_have_count(arrows)
    tab.click("Right")
    says(tab, "so Right is safe too")


def test_key_slides_at_once_and_none_is_lost_while_answers_are_late(visit, relay):
    tab = visit(relay.url)
    step = open_at(tab, "pairs", 5)
    moves = solution(step)
    relay.open.clear()
    tab.press(moves[0])
    shows(tab, Board.from_rows(step.board).slide(moves[0]).board)
    tab.press(*moves[1:5])
    relay.open.set()
    tab.press(*moves[5:])
    says(tab, "You made 256!")
    shows(tab, attempt(step, moves).scene.game.board)


def test_free_play_takes_back_one_lapse_and_outlasts_a_cut_network(visit):
    tab = visit()
    step = open_at(tab, "corner", 5)
    tab.page.context.set_offline(True)
    tab.press("down", "right")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("Try again")
    tab.page.context.set_offline(False)
    tab.click("Try again")
    expect(tab.sheet).to_contain_text("49 moves left")
    tab.press("up")
    tab.click("Take that move back")
    shows(tab, attempt(step, ["right"]).scene.game.board)
    expect(tab.sheet).to_contain_text("49 moves left")


def test_swipe_and_gamepad_play_a_lesson(visit):
    tab = visit(viewport=PHONE)
    open_at(tab, "corner")
    box = tab.sheet.locator(".board").bounding_box()
    tab.page.mouse.move(box["x"] + 150, box["y"] + 100)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 50, box["y"] + 100)
    tab.page.mouse.up()
    says(tab, "That’s it!")
    pad = Gamepad(tab)
    pad.press(pad.A)
    says(tab, "Move, but not the 64")
    pad.press(pad.DOWN)
    says(tab, "Left and Down never move it")


def test_lesson_from_a_review_leads_back_to_it(visit):
    tab = visit(opened=False)
    game = finish(tab, seed="review")["id"]
    load(tab, f"#review/{game}")
    tab.click("Practise this")
    play_through(tab, tab.page.url.rpartition("/")[2])
    tab.click("Back to your review")
    expect(tab.sheet.locator(".reason")).to_be_visible()


def test_last_lesson_ends_with_the_four_habits(visit):
    tab = visit(viewport=PHONE)
    tab.press(*solution(open_at(tab, "danger", 5)))
    expect(tab.sheet.get_by_role("list", name="The four habits").locator("li")).to_have_count(4)
    for part in (".recap", ".primary"):
        expect(tab.sheet.locator(part)).to_be_in_viewport(ratio=1)


def test_newcomer_is_offered_the_first_lesson_once_after_a_game(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    offer = tab.page.get_by_role("link", name="Take a two-minute lesson")
    expect(offer).to_have_count(0)
    tab.press("left")
    expect(offer).to_be_visible()
    assert tab.result.locator("button").count() <= 3
    tab.audit()
    offer.click()
    says(tab, "Slide the tiles")
    tab.api("new", board=ABOUT_TO_LOSE)
    tab.open().press("left")
    expect(tab.result).to_be_visible()
    tab.page.wait_for_load_state("networkidle")
    expect(offer).to_have_count(0)


def test_no_offer_to_a_player_who_began_a_lesson_on_another_device(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    tab.api("lessons/basics", step=1, dirs=["left"])
    tab.press("left")
    wait_for(tab.page, "document.cookie.includes('lesson=')")
    expect(tab.page.locator(".suggestion")).to_have_count(0)


def test_learn_leads_with_a_review_once_the_lessons_are_done(visit):
    tab = visit()
    finish(tab, seed="review")
    for lesson, steps in course().items():
        tab.api(f"lessons/{lesson}", step=len(steps), dirs=solution(steps[-1]))
    load(tab, "#learn")
    expect(tab.sheet.locator(".primary")).to_have_text("Review your last game")
    expect(tab.sheet.locator(".lesson-mark.done")).to_have_count(len(course()))


def test_unknown_lesson_says_so(visit):
    tab = visit(start={}, opened=False)
    load(tab, "#lesson/chess")
    expect(tab.sheet).to_contain_text("There is no such lesson.")


def every_state(tab):
    step = open_at(tab, "danger", 5)
    for keys in (["left"], solution(step)):
        yield
        tab.press(*keys)
        expect(tab.sheet.locator(".primary")).to_be_focused()
        yield
        tab.press("Enter")
    load(tab, "#learn")
    expect(tab.sheet.locator(".lesson-mark.done")).to_be_visible()
    yield


def test_axe_finds_nothing(visit, look):
    tab = visit(**look)
    for _ in every_state(tab):
        tab.audit()


@pytest.mark.parametrize(("width", "font"), [(240, 16), (360, 32)])
def test_lessons_fit_a_narrow_window_and_large_text(visit, width, font):
    tab = visit(viewport={"width": width, "height": 640})
    for _ in every_state(tab):
        tab.fits(font)
