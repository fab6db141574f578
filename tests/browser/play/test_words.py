"""What the first screen says fits the player: their goal, their firsts, their previous game."""

from itertools import cycle

from playwright.sync_api import expect

from tests.browser.places import finish, go_to, play_out
from tests.grids import grid
from tests.playing import ROUND


def play_until_a_merge_makes(tab, tile):
    """Gives the direction that would make it."""
    state, ways = tab.state, cycle(ROUND)
    while True:
        way = next(ways)
        if any(value == tile for _, value in (state["next"][way] or {"merges": []})["merges"]):
            return way
        state = tab.api(f"move/{way}")


def test_goal_is_the_tile_after_the_usual_one_not_after_the_best(visit):
    def with_usual_tile(route):
        history = route.fetch().json()
        history["improvement"][0]["recent"]["usual_tile"] = usual
        route.fulfill(json=history)

    tab = visit()
    finish(tab)
    tab.api("new")
    tab.page.route("**/games", with_usual_tile)
    for usual, goal in ((512, 1024), (64, 128), (4096, 2048)):  # noqa: B007
        with tab.page.expect_response("**/games"):
            tab.open()
        expect(tab.page.locator("#how")).to_have_text(f"Next goal {goal}")


def test_player_is_no_newcomer_on_another_size(visit):
    tab = visit(start={"size": 8})
    tab.api(f"move/{play_until_a_merge_makes(tab, 128)}")
    tab.api("new", size=7)
    expect(tab.open().page.locator("#how")).to_have_text("Next goal 128")
    tab.api("moves", dirs=ROUND * 4)
    way = play_until_a_merge_makes(tab, 128)
    with tab.page.expect_response("**/games") as answer:
        tab.open()
    answer.value.finished()
    tab.press(way)
    expect(tab.page.locator("#how")).to_have_text("Next goal 256")
    assert tab.notice.inner_text() == ""


def test_previous_game_is_offered_only_if_unfinished_and_hides_nothing(visit):
    tab = visit()
    tab.api("new", size=3, seed="lost")
    lost = play_out(tab)
    tab.open()
    with tab.page.expect_response(f"**/games/{lost['id']}") as answer:
        tab.click("Start again")
    answer.value.finished()
    tab.reaches(lambda state: state["id"] != lost["id"])
    assert tab.notice.inner_text() == ""

    tab.api("new", board=grid("1024 1024"))
    tab.api("move/left")
    tab.api("new", seed="next")
    expect(tab.open().notice).to_contain_text("Previous game: 2,048 points")
    expect(tab.page.locator("#mode")).to_be_visible()
    expect(tab.page.locator("#how")).to_be_visible()


def test_theme_follows_in_another_tab(visit):
    tab = visit()
    other = tab.another()
    go_to(tab, "settings")
    tab.page.get_by_label("Dark").check()
    expect(other.page.locator("html")).to_have_css("color-scheme", "dark")


def test_name_is_kept_from_translation_and_its_direction_to_itself(visit):
    tab, name = visit(), "שלום!"
    ended = finish(tab, size=3)
    tab.page.goto(tab.api(f"games/{ended['id']}/share", name=name)["url"])
    expect(tab.page.locator("h2 bdi[translate=no]")).to_have_text(name)
