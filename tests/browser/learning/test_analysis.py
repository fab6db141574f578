"""The analysis screen, setting up a position, and puzzles."""

import pytest
from playwright.sync_api import expect

from tests.browser.places import PHONE, finish, load
from tests.grids import ABOUT_TO_LOSE, grid
from tests.playing import played

REVIEW = "**/review?fresh=true"


def reviewed(visit, **look):
    """A tab on the review of a badly played game, and that review."""
    tab = visit(**look)
    game = finish(tab, seed="review")["id"]
    load(tab, f"#review/{game}")
    expect(tab.sheet.locator(".outcomes")).to_be_visible()
    return tab, tab.page.request.get(f"{tab.url}games/{game}/review").json()


def is_on(tab, move):
    expect(tab.page.locator(".where")).to_contain_text(f"Move {move:,} of")


@pytest.mark.parametrize("size", [(360, 640), (375, 680), (390, 760), (412, 860)], ids=str)
def test_review_opens_on_the_costliest_mistake_and_fits_a_phone(visit, size):
    tab, review = reviewed(visit, viewport={"width": size[0], "height": size[1]})
    worst = review["mistakes"][0]
    is_on(tab, worst["move"])
    expect(tab.sheet.locator(".reason")).to_have_text(worst["reason"])
    for part in (".viewer > .board", ".scrubber", ".verdict"):
        expect(tab.sheet.locator(part)).to_be_in_viewport(ratio=1)
    expect(tab.sheet.locator(".outcomes .board")).to_have_count(2)
    expect(tab.sheet.get_by_role("button", name="Play from here")).to_be_in_viewport(ratio=1)
    tab.click("Play from here")
    assert not tab.reaches(lambda state: state["board"] == worst["board"])["ranked"]


def test_keys_go_through_the_mistakes_and_the_controls_stay_put(visit):
    tab, review = reviewed(visit, viewport=PHONE)
    play = tab.sheet.locator(".controls .primary")
    tab.audit()
    place = play.bounding_box()
    tab.press("Home")
    for move in sorted({one["move"] for one in review["mistakes"]} - {1}):
        tab.press("Shift+ArrowRight")
        is_on(tab, move)
    tab.press("Home")
    tab.click("One move forward")
    is_on(tab, 2)
    expect(tab.sheet.locator(".verdict")).to_contain_text("Played: ")
    expect(tab.sheet.locator(".advice")).to_be_visible()
    assert play.bounding_box() == place
    tab.press("Space")
    expect(play).to_have_text("Pause")


@pytest.mark.smoke
def test_own_replay_opens_at_the_start_and_can_be_played_again(visit):
    tab = visit()
    load(tab, f"#replay/{finish(tab, seed='again', size=3)['id']}")
    is_on(tab, 1)
    tab.click("Play this game yourself")
    tab.shows(played([], seed="again", size=3))


def test_each_dot_picks_its_own_mistake_in_a_long_game(visit):
    def stretch(route):
        replay = route.fetch().json()
        start = int(route.request.url.rpartition("=")[2])
        frames = [replay["frames"][0] | {"move": start + n} for n in range(65)]
        route.fulfill(json=replay | {"moves": 5000, "frames": frames})

    tab, review = reviewed(visit, viewport=PHONE)
    moves = [2500, 2501, 4998, 4999, 5000]
    crowded = {
        "chart": [[move, 1000] for move in (1, *moves)],
        "mistakes": [review["mistakes"][0] | {"move": move} for move in moves],
    }
    tab.page.route("**/replay?*", stretch)
    tab.page.route(REVIEW, lambda route: route.fulfill(json=review | crowded))
    tab.page.reload()
    for move in reversed(moves):
        tab.sheet.locator(f".dots [data-move='{move}']").click()
        is_on(tab, move)


def test_review_of_the_game_in_play_first_says_what_it_costs(visit):
    tab, asked = visit(), []
    finish(tab)
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.open().click("Review")
    expect(tab.sheet).to_contain_text("can no longer raise your Best")
    assert not [url for url in asked if "/review?" in url]
    tab.click("Review this game")
    expect(tab.sheet).to_contain_text("accuracy")


def test_review_of_an_ending_says_what_it_costs_the_game_that_went_on(visit):
    tab = visit()
    finish(tab)
    load(tab, f"#review/{tab.api('undo')['continues']}")
    expect(tab.sheet).to_contain_text("can no longer raise your Best")
    expect(tab.sheet.get_by_role("button", name="Review this game")).to_be_visible()


def test_review_shows_progress_and_recovers_from_a_failure(visit):
    tab, held = visit(start={"board": ABOUT_TO_LOSE}), []
    tab.press("left")
    tab.page.route(REVIEW, lambda route: held.append(route), times=2)
    with tab.page.expect_request(REVIEW):
        tab.click("Review")
    expect(tab.sheet.locator("progress")).to_be_visible()
    with tab.page.expect_request(REVIEW):
        held.pop().fulfill(status=202, json={"done": False, "progress": 0.5})
    expect(tab.sheet.locator("progress")).to_have_js_property("value", 0.5)
    held.pop().abort()
    expect(tab.sheet).to_contain_text("cannot be reached")
    tab.audit()
    tab.click("Try again")
    expect(tab.sheet).to_contain_text("Costliest moves")


@pytest.mark.smoke
def test_position_is_tapped_in_and_played_from(visit):
    tab = visit()
    tab.click("Menu")
    tab.click("Set up a position")
    tab.click("Best move")
    expect(tab.sheet).to_contain_text("at least one tile")
    tab.page.get_by_label("64", exact=True).check()
    tab.click("Row 1, column 1: empty")
    tab.press("down", "Enter")
    tab.click("Best move")
    expect(tab.sheet.locator(".verdict")).to_contain_text("Best move: ")
    tab.click("Play from here")
    tab.reaches(lambda state: state["board"] == grid("64 / 64"))


@pytest.mark.parametrize(("locale", "row"), [("en-US", "Row 2"), ("zh-CN", "第 2 行")])
def test_text_is_shown_as_read_or_refused_with_its_row(visit, locale, row):
    tab = visit(locale=locale)
    load(tab, "#setup")
    text, read = tab.sheet.locator("textarea"), tab.sheet.locator(".side > button")
    text.fill("2 4 8 / 4 7 2 / 0 0 0")
    read.press("Enter")
    expect(tab.sheet.get_by_role("alert").last).to_contain_text(row)
    text.fill("2 4 8 / 4 8 2 / . . .")
    read.press("Enter")
    expect(tab.sheet.locator(".tile")).to_have_text(["2", "4", "8", "4", "8", "2"])
    expect(tab.sheet.locator(".advice .arrow")).to_have_attribute("data-dir", "down")


@pytest.mark.smoke
def test_puzzles_hide_the_answer_and_leave_the_game_alone(visit):
    tab, _ = reviewed(visit, viewport=PHONE)
    before = tab.state
    tab.click("Practise your mistakes")
    for way in ("key", "swipe", "button"):
        expect(tab.sheet).to_contain_text("What is the best move?")
        expect(tab.sheet.locator(".advice, .reason")).to_have_count(0)
        possible = tab.page.request.get(tab.url + "puzzles").json()["puzzle"]["next"]
        move = next(name for name, slide in possible.items() if slide)
        if way == "key":
            tab.press(move)
        elif way == "button":
            tab.sheet.get_by_role("button", name=move).press("Enter")
        else:
            x, y = {"left": (-80, 0), "right": (80, 0), "up": (0, -80), "down": (0, 80)}[move]
            tab.page.mouse.move(180, 180)
            tab.page.mouse.down()
            tab.page.mouse.move(180 + x, 180 + y)
            tab.page.mouse.up()
        expect(tab.sheet.locator(".outcomes")).to_contain_text(f"Played: {move.title()}")
        expect(tab.sheet.locator(".primary")).to_be_in_viewport(ratio=1)
        tab.press("Enter")
    assert tab.state == before


def test_no_puzzles_says_how_to_get_some(visit):
    tab = visit()
    tab.click("Menu")
    tab.click("Puzzles")
    expect(tab.sheet).to_contain_text("press Review")


def test_axe_finds_nothing_in_analysis_puzzles_or_set_up(visit, look):
    tab, _ = reviewed(visit, **look)
    tab.audit()
    load(tab, "#puzzles")
    move = tab.sheet.locator(".controls [aria-disabled=false]").first
    expect(move).to_be_visible()
    tab.audit()
    move.click()
    expect(tab.sheet.locator(".outcomes")).to_be_visible()
    tab.audit()
    load(tab, "#setup")
    tab.sheet.locator(".cells button").first.click()
    tab.sheet.locator(".primary").click()
    expect(tab.sheet.locator(".reason")).to_be_visible()
    tab.audit()
