import pytest
from playwright.sync_api import expect

from tests.grids import ABOUT_TO_LOSE, ABOUT_TO_WIN, grid
from tests.playing import ROUND, played

START = {"seed": "input"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SWIPES = {"left": (-80, 10), "down": (10, 80), "right": (80, -10), "up": (0, -80)}


def key_is_taken(tab, **fields):
    return tab.page.evaluate(
        """(fields) => !document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", { ...fields, bubbles: true, cancelable: true }))""",
        fields,
    )


@pytest.mark.parametrize("keys", ["asdw", "hjlk", "ASDW"])
def test_letter_keys_move(visit, keys):
    tab = visit(start=START)
    tab.press(*keys)
    tab.shows(played(ROUND, **START))


@pytest.mark.parametrize("letters", ["qsdz", "фывц"], ids=["AZERTY", "Russian"])
def test_keys_at_wasds_place_move_on_any_layout(visit, letters):
    tab = visit(start=START)
    for key, place in zip(letters, "ASDW", strict=True):
        key_is_taken(tab, key=key, code=f"Key{place}")
    tab.shows(played(ROUND, **START))


@pytest.mark.smoke
def test_shortcuts_and_typing_are_left_alone(visit):
    tab = visit(start=START)
    assert not key_is_taken(tab, key="ArrowLeft", altKey=True)
    assert not key_is_taken(tab, key="s", code="KeyS", ctrlKey=True)
    assert not key_is_taken(tab, key="l", code="KeyL", metaKey=True)
    tab.page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    tab.page.keyboard.type("wasd")
    assert tab.page.input_value("input") == "wasd"
    assert tab.state["moves"] == 0


def test_letter_keys_can_be_switched_off(visit):
    tab = visit(start=START)
    tab.click("Menu")
    tab.sheet.get_by_text("Settings").click()
    tab.page.get_by_label("Use letter keys").uncheck()
    tab.open()
    tab.press(*"asdw", "right", "u", "down")
    tab.shows(played(["right", "down"], **START))


@pytest.mark.parametrize("pointer", ["touch", "pen", "mouse"])
@pytest.mark.smoke
def test_swipes_move_the_tiles_and_not_the_page(visit, pointer):
    low = PHONE | {"viewport": {"width": 390, "height": 340}}
    tab = visit(start=START, **(low if pointer == "touch" else {}))
    box = tab.page.locator("#board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    devtools = tab.page.context.new_cdp_session(tab.page)
    for way in ROUND:
        dx, dy = SWIPES[way]
        for n in range(6):
            point = {"x": x + dx * n / 4, "y": y + dy * n / 4}
            if pointer == "touch":
                kind = {0: "touchStart", 5: "touchEnd"}.get(n, "touchMove")
                event = {"type": kind, "touchPoints": [point] * (n < 5)}
                devtools.send("Input.dispatchTouchEvent", event)
            else:
                kind = {0: "mousePressed", 5: "mouseReleased"}.get(n, "mouseMoved")
                event = {"type": kind, "button": "left", "pointerType": pointer, **point}
                devtools.send("Input.dispatchMouseEvent", event)
    tab.shows(played(ROUND, **START))
    assert tab.page.evaluate("scrollY") == 0


@pytest.mark.smoke
def test_direction_buttons_move(visit):
    tab = visit(start=START, **PHONE)
    tab.click("Menu")
    tab.sheet.get_by_text("Settings").click()
    tab.page.get_by_label("Show direction buttons").check()
    tab.open()
    for way in ROUND:
        tab.click(way.title())
    tab.shows(played(ROUND, **START))


@pytest.mark.smoke
def test_undo_and_redo_by_button_and_key_during_a_slide_and_after_a_reload(visit, relay):
    relay.round_trip = 0.05
    tab = visit(relay.url, start=START)
    tab.press(*ROUND, "u", "z", "y")
    tab.shows(played(ROUND[:3], **START))
    tab.open().click("Undo")
    tab.press("Space", "Enter")
    tab.shows(played(ROUND[:2], **START))
    tab.click("Redo")
    tab.press("Shift+Backspace", "y", "y")
    tab.shows(played(ROUND, **START))
    expect(tab.notice).to_be_empty()


def test_undo_shows_that_the_game_is_unranked(visit):
    tab = visit()
    expect(tab.page.locator("#mode")).to_be_empty()
    tab.press("left", "right", "Backspace")
    expect(tab.page.locator("#mode")).to_have_text("Unranked: undo used")


def test_loss_can_be_undone_from_its_dialog(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    for undo in (lambda: tab.press("u"), tab.result.get_by_text("Undo").click):
        tab.press("left")
        expect(tab.result).to_be_visible()
        undo()
        tab.reaches(lambda state: state["board"] == ABOUT_TO_LOSE)
        expect(tab.result).to_be_hidden()


def test_winning_again_after_an_undo_opens_no_second_dialog(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    tab.press("left")
    tab.click("Keep playing")
    tab.press("u", "right", "down")
    tab.reaches(lambda state: state["moves"] == 2)
    expect(tab.result).to_be_hidden()


@pytest.mark.smoke
def test_game_worth_having_is_offered_back_after_two_starts_and_stray_moves(visit):
    tab = visit(start={"board": grid("8192 8192 2048 2048")})
    mine = tab.api("move/left")
    tab.api("new")
    tab.api("moves", dirs=["left", "right"])
    tab.api("new")
    expect(tab.open().notice).to_contain_text("20,480")
    tab.click("Bring it back")
    assert tab.reaches(lambda state: state["id"] == mine["id"])["board"] == mine["board"]


def test_start_keeps_the_chosen_rules_without_local_storage(visit):
    broken = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new Error("denied"); } });"""
    tab = visit(script=broken)
    tab.click("Menu")
    tab.page.get_by_label("5×5").check()
    tab.page.get_by_label("Classic").check()
    tab.click("Start new game")
    first = tab.reaches(lambda state: state["rules"]["size"] == 5)
    tab.open().page.click("#start")
    assert tab.reaches(lambda state: state["id"] != first["id"])["rules"] == first["rules"]
    assert first["rules"]["spawn"] == "classic"


def test_size_picked_in_the_menu_shows_before_the_next_start(visit):
    tab = visit()
    tab.click("Menu")
    tab.page.get_by_label("5×5").check()
    tab.press("Escape")
    expect(tab.notice).to_have_text("Start will deal a 5×5 Even game.")
