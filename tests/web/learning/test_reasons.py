"""Reasons as a player reads them."""

import json

import pytest

from game.coach.reasons import HABITS
from harness.server import ROOT
from tests.languages import TAGS
from tests.playing import post, refusal, sqlite_only

TWO_PAIRS = "4 512 256 4 / 0 128 128 32 / 0 8 8 0 / 0 2 4 0"
CORNERED = "4 2 4 2 / 0 64 16 8 / 128 32 2 8 / 256 128 32 16"
DESPERATE = "8 4 8 4 / 16 2 32 4 / 64 32 2 4 / 2 64 32 16"
NEEDLESS = "2 0 512 1024 / 16 64 64 512 / 8 32 4 32 / 2 16 2 8"


@sqlite_only
@pytest.mark.parametrize(
    ("board", "reason", "marked"),
    [
        (
            "0 0 4 2 / 0 0 8 2 / 4 16 8 4 / 0 0 1024 1024",
            "Left makes 2048 and wins the game.",
            [14, 15],
        ),
        (
            "0 0 4 2 / 0 0 8 2 / 4 16 8 4 / 2 512 512 1024",
            "Right lets you make 2048 on the next move, whichever tile comes.",
            [13, 14, 15],
        ),
        (NEEDLESS, "Right joins the 64s. Up ends the game half the time.", [5, 6]),
        (
            CORNERED,
            "Down joins the 8s and lines up two 16s. Left ends the game half the time.",
            [7, 11, 15],
        ),
        ("128 512 256 128 / 2 4 64 2 / 4 0 8 8 / 0 0 2 4", "Right joins the 8s.", [10, 11]),
        (
            DESPERATE,
            "Down joins the 4s, which makes room. It ends the game half the time, "
            "but playing safe now is likelier to lose soon after.",
            [7, 11],
        ),
        (
            "0 2 8 2 / 0 4 2 4 / 0 8 4 16 / 0 16 8 32",
            "Left is the only move. It gives up the corner, but no move avoids that.",
            [1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15],
        ),
        (
            "8 16 32 64 / 0 8 16 64 / 2 0 4 4 / 0 0 2 0",
            "Right joins the 4s, which makes room. The 64s can wait: they stay lined up.",
            [3, 7, 10, 11],
        ),
    ],
)
def test_hint_says_what_its_move_achieves_and_what_it_costs(client, board, reason, marked):
    hint = post(client, "/analyse", text=board)["hint"]
    assert (hint["reason"], hint["marked"]) == (reason, marked)


@sqlite_only
@pytest.mark.parametrize(
    ("board", "aside"),
    [
        (CORNERED, None),
        (TWO_PAIRS, None),
        ("128 128 0 / 0 4 0 / 0 0 8", None),
        ("2 2 0 / 0 4 0 / 0 0 8", "A rough guess: the coach has studied only 4×4."),
    ],
)
def test_hint_names_no_second_move_and_says_when_it_is_only_a_guess(client, board, aside):
    assert post(client, "/analyse", text=board)["hint"]["aside"] == aside


@sqlite_only
def test_move_played_is_explained_if_it_is_right_and_otherwise_the_better_one(client):
    assert post(client, "/analyse", text=TWO_PAIRS, played="right")["verdict"] == {
        "right": True,
        "dir": "right",
        "reason": "Right joins the 128s and lines up two 256s.",
        "marked": [2, 5, 6],
    }
    assert post(client, "/analyse", text=TWO_PAIRS, played="left")["verdict"] == {
        "right": False,
        "dir": "down",
        "reason": "Down opens a way into a corner for your 512. "
        "The 128s can wait: they stay lined up.",
        "marked": [1, 5, 6],
    }


@sqlite_only
def test_move_played_must_be_one_that_moves(client):
    for played, refused in (("up", (409, "not_possible")), ("back", (400, "bad_direction"))):
        response = client.post("/analyse", json={"text": TWO_PAIRS, "played": played})
        assert refusal(response) == refused


@pytest.mark.parametrize("language", TAGS)
def test_every_reason_begins_with_the_advised_move_or_follows_one_that_does(language):
    words = json.loads((ROOT / f"static/locales/{language}.json").read_bytes())
    openers = HABITS.keys() - {"ends_game", "ends_soon"} | {"safer", "general"}
    assert all(words[f"reason.{kind}"].split("{{")[1].startswith("better") for kind in openers)
