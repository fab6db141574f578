"""The focus of a review, and progress in each habit."""

import json
import random
from types import SimpleNamespace

import pytest

from game.coach.habits import Habit
from game.engine.slide import BY_LETTER
from game.play.trend import trend
from game.store import tables
from harness.habit_players import STYLES, play
from tests.playing import post, review, sqlite_only


@pytest.fixture
def play_and_review(client, monkeypatch, remembered_reviews):
    """A dealt game, played by a model player with these habits."""

    def play_and_review(seed, habits):
        monkeypatch.setattr("game.engine.game.secrets", SimpleNamespace(token_hex=lambda _: seed))
        moves = [BY_LETTER[one] for one in play(seed, habits, STYLES["anchored"], 0).history]
        state = post(client, "/new")
        for first in range(0, len(moves), 256):
            post(client, "/moves", dirs=moves[first : first + 256])
        return review(client, state["id"])

    return play_and_review


def test_review_has_a_focus_with_its_evidence_and_habit_agrees(client, play_and_review):
    assert client.get("/habits").json == {"focus": None, "games": 0, "habits": []}
    found = play_and_review("a", ())
    focus = found["focus"]
    assert (focus["kind"], "corner" in found["habit"]) == ("corner", True)
    assert focus["share"] == round(focus["kept"] / focus["chances"], 3) < 0.7
    assert focus["moment"] in found["mistakes"]
    progress = client.get("/habits").json
    assert (progress["focus"], progress["games"]) == ("corner", 1)
    assert progress["habits"][0] == {"kind": "corner", "share": focus["share"], "trend": None}


@sqlite_only
def test_progress_claims_the_change_that_the_games_show(client, play_and_review):
    for seed in "aba":
        play_and_review(seed, ())
    for seed in "ded":
        play_and_review(seed, {Habit.CORNER, Habit.ORDER})
    progress = client.get("/habits").json
    trends = {one["kind"]: one["trend"] for one in progress["habits"]}
    assert (progress["games"], trends["corner"], trends["danger"]) == (3, "up", "unclear")


@sqlite_only
def test_last_coachs_reviews_show_progress_until_a_new_one_is_made(
    client, database, play_and_review
):
    play_and_review("a", ())
    counts = {"order": {"kept": 3, "chances": 4}}
    tally = {"cornered": {"kept": 1, "chances": 2}, "counts": counts, "lapses": {}}
    old = {"moves": 9, "coach": 3, "seen": 9, "focus": "order", "tally": tally}
    with database.transaction() as connection:
        connection.execute(tables.reviews.update(), {"data": json.dumps(old).encode()})
    progress = client.get("/habits").json
    assert progress["focus"] == "order"
    assert [one["share"] for one in progress["habits"]] == [0.5, 0.75, 1, 1]
    share = play_and_review("b", ())["focus"]["share"]
    progress = client.get("/habits").json
    assert (progress["games"], progress["habits"][0]["share"]) == (1, share)


@pytest.mark.parametrize("games", [3, 10])
def test_unchanging_player_is_seldom_told_of_a_change(games):
    chance = random.Random(0)
    runs = [[chance.gauss() for _ in range(games)] for _ in range(6000)]
    claims = sum(trend(*pair) != "unclear" for pair in zip(runs[::2], runs[1::2], strict=True))
    assert 0.03 < claims / 3000 < 0.06
