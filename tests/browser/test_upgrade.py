"""A player of the last release comes back after an upgrade."""

import shutil

from playwright.sync_api import expect

from harness.server import ROOT, Server
from tests.released import numbered_lines

RELEASED = ROOT / "tests/data/formats/0006-lines.sqlite3"


def test_old_players_game_goes_on_in_the_browser(visit, tmp_path, set_clock):
    (_, first), *lines = numbered_lines(RELEASED.with_suffix(".jsonl"))
    asked = next(line for _, line in lines if line["request"][:3] == ["undo", "GET", "/state"])
    set_clock(asked["time"])
    shutil.copy(RELEASED, tmp_path / "twenty48.sqlite3")
    with Server(tmp_path, GAME_WORKERS="1") as server:
        cookie = {"name": "twenty48", "value": first["cookies"]["undo"], "url": server.url}
        tab = visit("about:blank", ready=False)
        tab.page.context.add_cookies([cookie])
        tab.url = tab.direct = server.url
        tab.open().reaches(lambda state: state["board"] == asked["answer"]["board"])
        tab.press("y")
        expect(tab.result).to_contain_text("Game over")
        assert tab.state["submittable"]
