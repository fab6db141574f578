"""Sound and vibration: off until asked for, quiet, and smooth however fast the moves come."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from harness.chromium import wait_for, wait_for_screens
from tests.browser.places import go_to
from tests.grids import ABOUT_TO_WIN, grid

#: Renders each list of [time, cue]. A click shows as a sharp bend between three samples.
RENDER = """async (scores) => {
    const { Tones } = await import("/sources/feedback/tones.js");
    const rate = 48000;
    return Promise.all(scores.map(async (score) => {
        const context = new OfflineAudioContext(1, 3 * rate, rate);
        const tones = new Tones(context);
        for (const [time, cue] of score) tones.play(cue, time);
        const wave = (await context.startRendering()).getChannelData(0);
        let [peak, bend, crossings] = [0, 0, 0];
        for (let at = 2; at < wave.length; at++) {
            peak = Math.max(peak, Math.abs(wave[at]));
            bend = Math.max(bend, Math.abs(wave[at] - 2 * wave[at - 1] + wave[at - 2]));
            if (at > 0.07 * rate && at <= 0.17 * rate && wave[at - 1] < 0 && wave[at] >= 0) {
                crossings++;
            }
        }
        return { peak, bend, hertz: 10 * crossings, last: wave.at(-1) };
    }));
}"""
SPY = """window.notes = []; window.buzzes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (time) {
        notes.push(this.frequency.value);
        start.call(this, time);
    };
    navigator.vibrate = (pattern) => buzzes.push(pattern)"""


def test_notes_rise_with_the_tile_and_neither_click_nor_pile_up(visit):
    tiles = [[(0.01, {"made": 2**power})] for power in range(2, 12)]
    held_key = [(0.01 + n / 30, {"made": [0, 4, 64, 8, 256][n % 5]}) for n in range(45)]
    at_once = [(0.01, {"made": 2**power}) for power in range(2, 12)]
    endings = [[(0.01, {"made": 2048}), (0.02, {"ending": how})] for how in ("won", "lost")]
    scores = [*tiles, held_key, at_once, *endings, [(0.01, {"made": 0})]]
    waves = visit().serve_sources().page.evaluate(RENDER, scores)
    assert all(low["hertz"] < high["hertz"] for low, high in pairwise(waves[: len(tiles)]))
    for wave in waves:
        assert 0.03 < wave["peak"] < 0.2
        assert wave["bend"] < 0.02  # a note that began or ended at full volume would give 0.1
        assert wave["last"] == 0


@pytest.mark.smoke
def test_sound_and_vibration_are_off_until_chosen_and_silent_in_a_hidden_tab(visit):
    tab = visit(start={"board": grid("2 2 / 4 / 8 / 16")}, script=SPY, has_touch=True)
    wait_for_screens(tab.page)
    go_to(tab, "settings")
    tab.press("Escape", "Escape")
    expect(tab.sheet).to_have_count(0)
    tab.press("left")
    tab.reaches(lambda state: state["moves"] == 1)
    assert tab.page.evaluate("[...notes, ...buzzes]") == []

    go_to(tab, "settings")
    tab.page.get_by_label("Sound").check()
    tab.page.get_by_label("Vibration").check()
    wait_for(tab.page, "notes.length && buzzes.length")
    tab.api("new", board=ABOUT_TO_WIN)
    tab.page.goto("about:blank")
    go_to(tab.open(), "settings")
    tab.press("Escape", "Escape")
    expect(tab.sheet).to_have_count(0)
    tab.press("left")
    wait_for(tab.page, "notes.length >= 4 && buzzes.length === 2")

    tab.click("Keep playing")
    tab.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    tab.page.evaluate("notes.length = buzzes.length = 0")
    tab.press("down")
    tab.reaches(lambda state: state["moves"] == 2)
    assert tab.page.evaluate("[...notes, ...buzzes]") == []
