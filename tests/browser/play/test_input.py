import re

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for
from tests.browser.gamepad import Gamepad
from tests.browser.places import MOTION, go_to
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
    go_to(tab, "settings")
    tab.page.get_by_label("Letter keys").uncheck()
    tab.open()
    tab.press(*"asdw", "right", "u", "down")
    tab.shows(played(["right", "down"], **START))


@pytest.mark.parametrize(
    "pointers", [["touch"] * 4, ["pen", "mouse"] * 2], ids=lambda kinds: kinds[0]
)
@pytest.mark.smoke
def test_swipes_move_the_tiles_and_not_the_page(visit, pointers):
    low = PHONE | {"viewport": {"width": 390, "height": 340}}
    tab = visit(start=START, **(low if "touch" in pointers else {}))
    box = tab.page.locator("#board").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    devtools = tab.page.context.new_cdp_session(tab.page)
    for way, pointer in zip(ROUND, pointers, strict=True):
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
    assert played(ROUND, **START).moves == 4
    tab.shows(played(ROUND, **START))
    assert tab.page.evaluate("scrollY") == 0


@pytest.mark.smoke
def test_direction_buttons_move(visit):
    tab = visit(start=START, **PHONE)
    go_to(tab, "settings")
    tab.page.get_by_label("Direction buttons").check()
    tab.open()
    for way in ROUND:
        tab.click(way.title())
    tab.shows(played(ROUND, **START))


@pytest.mark.smoke
def test_undo_and_redo_by_button_and_key_during_a_slide_and_after_a_reload(visit, relay):
    relay.round_trip = 0.05
    tab = visit(relay.url, start=START, **MOTION)
    tab.press(*ROUND, "u", "z", "y")
    tab.shows(played(ROUND[:3], **START))
    tab.open().click("Undo")
    tab.press("Space", "Enter")
    tab.shows(played(ROUND[:2], **START))
    tab.click("Redo")
    tab.press("Shift+Backspace", "y", "y")
    tab.shows(played(ROUND, **START))
    expect(tab.notice).to_be_empty()


def test_loss_can_be_undone_while_its_dialog_is_open(visit):
    tab = visit(start={"board": ABOUT_TO_LOSE})
    for undo in (lambda: tab.press("u"), lambda: tab.click("Undo")):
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
    tab = visit(start={"board": grid("8192 8192 2048 2048")}, opened=False)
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
    go_to(tab, "settings")
    tab.page.get_by_label("5×5").check()
    tab.page.get_by_label("Mostly 2s").check()
    tab.click("Start this board")
    first = tab.reaches(lambda state: state["rules"]["size"] == 5)
    tab.open().page.click("#start")
    assert tab.reaches(lambda state: state["id"] != first["id"])["rules"] == first["rules"]
    assert first["rules"]["spawn"] == "classic"


def test_size_picked_in_the_settings_is_dealt_by_the_next_start(visit):
    tab = visit()
    go_to(tab, "settings")
    tab.page.get_by_label("5×5").check()
    assert tab.open().state["rules"]["size"] == 4
    tab.page.click("#start")
    tab.reaches(lambda state: state["rules"]["size"] == 5)


@pytest.mark.parametrize("modifier", ["Control", "Meta"])
def test_usual_shortcuts_undo_and_redo_except_in_a_text_field(visit, modifier):
    tab = visit(start=START)
    tab.press(*ROUND, *[f"{modifier}+z"] * 3, f"{modifier}+Shift+Z")
    tab.shows(played(ROUND[:2], **START))
    tab.press("Control+y")
    tab.shows(played(ROUND[:3], **START))
    assert key_is_taken(tab, key="z", code="KeyW", ctrlKey=True)  # AZERTY
    assert key_is_taken(tab, key="я", code="KeyZ", ctrlKey=True)
    tab.shows(played(ROUND[:1], **START))
    assert not key_is_taken(tab, key="y", code="KeyY", metaKey=True)
    assert not key_is_taken(tab, key="z", code="KeyZ", ctrlKey=True, altKey=True)
    tab.page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    assert not key_is_taken(tab, key="z", code="KeyZ", ctrlKey=True)


@pytest.mark.parametrize("num_lock", [True, False])
def test_number_pad_moves(visit, num_lock):
    tab = visit(start=START)
    for digit, way in zip("4268", ROUND, strict=True):
        key_is_taken(tab, key=digit if num_lock else f"Arrow{way.title()}", code=f"Numpad{digit}")
    tab.shows(played(ROUND, **START))


def test_keys_read_the_board_or_a_row_aloud_each_time(visit):
    tab = visit(start={"board": [[2, 0, 4], [0, 0, 0], [0, 8, 0]]})
    status = tab.page.locator("#status")
    expect(tab.page.locator("#board")).to_have_accessible_description(re.compile("Press B"))
    tab.press("b")
    expect(status).to_have_text(
        "Row 1: 2, empty, 4. Row 2: empty, empty, empty. Row 3: empty, 8, empty."
    )
    tab.press("3", "4")
    expect(status).to_have_text("Row 3: empty, 8, empty.")
    spoken = status.locator("span").element_handle()
    tab.press("3")
    expect(status).to_have_text("Row 3: empty, 8, empty.")
    assert not spoken.evaluate("(node) => node.isConnected")


def test_board_is_read_once_the_keys_before_have_been_played(visit, relay):
    tab = visit(relay.url, start={"board": grid("0 64 0 64")})
    relay.open.clear()
    tab.press("left", "1")
    relay.open.set()
    expect(tab.page.locator("#status")).to_contain_text("Row 1: 128,")


def test_no_key_that_types_a_character_works_while_letter_keys_are_off(visit):
    tab = visit(start=START)
    tab.page.evaluate("document.cookie = 'twenty48_preferences=letters=off'")
    tab.press("Backspace")  # which gives the board focus
    for key, code in [("b", "KeyB"), ("1", "Digit1"), ("4", "Numpad4"), ("?", "Slash")]:
        assert not key_is_taken(tab, key=key, code=code)
    expect(tab.page.locator("#board")).not_to_have_accessible_description(re.compile("Press B"))
    assert key_is_taken(tab, key="z", code="KeyZ", ctrlKey=True)


def test_gamepad_moves_undoes_and_redoes_and_is_polled_only_while_connected(visit):
    tab = visit(start=START)
    pad = Gamepad(tab)
    pad.press(pad.LEFT, pad.DOWN, pad.RIGHT, pad.UP, pad.B, pad.B, pad.X)
    tab.shows(played(ROUND[:3], **START))
    polls = tab.page.evaluate("""async () => {
        [pads, polls] = [[null, null], 0];
        for (let frames = 0; frames < 5; frames++) await new Promise(requestAnimationFrame);
        return polls;
    }""")
    assert polls == 1


def test_stick_moves_once_for_each_push_and_never_by_drift(visit):
    tab = visit(start=START)
    pad = Gamepad(tab)
    drift, tremble = [(0.25, -0.2), (0.5, 0)], [(-0.9, 0), (-0.5, 0), (-0.9, 0), (-0.6, 0.8)]
    for axes in [*drift, *tremble, (0.1, 0.1), (0.2, 1), (0, -1), (0, 0), (1, 0)]:
        pad.hold(axes=axes)
    tab.shows(played(["left", "down", "up", "right"], **START))


def test_gamepad_presses_the_main_action_of_the_result(visit):
    tab = visit(start={"board": ABOUT_TO_WIN})
    pad = Gamepad(tab)
    pad.press(pad.A, pad.LEFT)
    expect(tab.result).to_be_visible()
    expect(tab.result.locator(":focus")).to_have_count(1)
    # A press in the dialog's first moment counts as hammering, as Enter's would.
    wait_for(tab.page, f"performance.now() > {tab.page.evaluate('performance.now()') + 400}")
    pad.press(pad.A)
    expect(tab.result).to_be_hidden()
    assert tab.state["won"]


def test_gamepad_asks_for_a_hint_and_answers_the_question_before_it(visit):
    tab = visit(start={"daily": True})  # where a hint has a cost
    pad = Gamepad(tab)
    pad.press(pad.Y)
    expect(tab.sheet).to_be_visible()
    pad.press(pad.LEFT, pad.A)
    expect(tab.page.locator("#board .advice")).to_be_visible()


@pytest.mark.parametrize("leave", ["undo", "start"])
def test_arrows_behind_a_way_out_of_game_over_are_played(visit, relay, leave):
    tab = visit(relay.url, start={"seed": "over", "size": 3})
    while not tab.api("moves", dirs=ROUND * 10)["over"]:
        pass
    expect(tab.open().result).to_be_visible()
    relay.open.clear()
    tab.press("Control+z") if leave == "undo" else tab.page.click("#start")
    tab.press(*ROUND)
    with tab.page.expect_response(re.compile("/moves$")) as moves:
        relay.open.set()
    assert moves.value.json()["moved"]


def test_held_backspace_stops_with_the_key(visit, relay):
    tab = visit(relay.url, start=START)
    moves = tab.api("moves", dirs=ROUND * 3)["moves"]
    tab.open()
    relay.open.clear()
    for _ in range(8):
        tab.page.keyboard.down("Backspace")
    tab.page.keyboard.up("Backspace")
    tab.press("y")  # which goes behind any undo that was kept
    with tab.page.expect_response(re.compile("/redo$")) as redo:
        relay.open.set()
    assert redo.value.json()["moves"] == moves
