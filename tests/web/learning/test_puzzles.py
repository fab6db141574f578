import time
from datetime import date, datetime, timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import func, select

from game import Board, Direction, Spawn
from game.coach import teaching
from game.coach.review import COACH
from game.engine.symmetry import symmetries
from game.play.learning import puzzles
from game.store import tables
from game.store.learning import Puzzle
from tests.grids import grid
from tests.playing import finished, post, refusal, review, sqlite_only

pytestmark = pytest.mark.usefixtures("remembered_reviews")

#: Each of these games gives several puzzles.
SEEDS = ["puzzles 16", "puzzles 23", "puzzles 13", "puzzles 4"]
NONE = {"answered": 0, "due": 0, "total": 0, "puzzle": None}


def reviewed(client, seed=SEEDS[0]):
    return review(client, finished(client, seed=seed)["id"])


def practice(client):
    return client.get("/puzzles").json


def move(puzzle, *, right):
    board = Board.from_rows(puzzle["board"])
    ways = [way for way in Direction if puzzle["next"][way]]
    return next(way for way in ways if teaching.judge(board, Spawn.EVEN, way).right == right)


def answer(client, puzzle, *, right):
    return post(client, f"/puzzles/{puzzle['id']}", dir=move(puzzle, right=right))


def answer_all(client, *, right):
    shown = []
    while puzzle := practice(client)["puzzle"]:
        assert answer(client, puzzle, right=right)["right"] == right
        shown.append(Board.from_rows(puzzle["board"]))
    return shown


def offer(client, monkeypatch, rows, habit=None):
    """A puzzle as it is stored. The earliest ones had no habit."""
    powers = Board.from_rows(grid(rows)).powers
    puzzle = Puzzle(id="old", powers=powers, spawn=Spawn.EVEN, cost=9, added=0, due=date.min)
    monkeypatch.setattr(puzzles, "from_review", lambda *_: [replace(puzzle, habit=habit)])
    reviewed(client)


def stored(database):
    with database.connect() as connection:
        return connection.scalar(select(func.count()).select_from(tables.puzzles))


def test_newcomer_has_no_puzzles_and_gets_no_cookie(client):
    response = client.get("/puzzles")
    assert response.json == NONE and "Set-Cookie" not in response.headers
    assert refusal(client.post("/puzzles/0-0", json={"dir": "up"})) == (404, "not_found")


def test_mistakes_become_puzzles_that_touch_nothing_else(client):
    mistakes = {str(one["board"]): one for one in reviewed(client)["mistakes"]}
    before = client.get("/state").json, client.get("/games").json
    first = practice(client)
    assert first["due"] == first["total"] > 1
    assert first["puzzle"].keys() == {"id", "board", "spawn", "next", "habit", "missed"}
    for left in reversed(range(first["due"])):
        puzzle = practice(client)["puzzle"]
        board, mistake = Board.from_rows(puzzle["board"]), mistakes.pop(str(puzzle["board"]))
        verdict = post(client, f"/puzzles/{puzzle['id']}", dir=mistake["played"].upper())
        assert (verdict["right"], verdict["due"]) == (False, left) and verdict["reason"]
        for which in ("played", "better"):
            assert verdict[which] == mistake[which]
            assert verdict["after"][which] == board.slide(verdict[which]).board.rows
    assert (client.get("/state").json, client.get("/games").json) == before
    assert post(client, "/new", board=puzzle["board"])["next"] == puzzle["next"]


def test_missed_puzzles_come_back_turned_and_solved_ones_retire(client, pass_days):
    reviewed(client)
    first = answer_all(client, right=False)
    pass_days(1)
    second = answer_all(client, right=True)
    for old, new in zip(first, second, strict=True):
        assert new in symmetries(old)[1:]
    for days in (3, 7):
        pass_days(days - 1)
        assert practice(client) == NONE | {"total": len(first)}
        pass_days(1)
        assert len(answer_all(client, right=True)) == len(first)
    pass_days(100)
    assert practice(client) == NONE


def test_only_the_first_answer_counts_however_late_the_repeat(client, pass_days):
    reviewed(client)
    total, puzzle = practice(client)["total"], practice(client)["puzzle"]
    verdict = answer(client, puzzle, right=False)
    assert answer(client, puzzle, right=False) == verdict
    assert answer(client, puzzle, right=True)["right"]
    pass_days(1)
    assert answer(client, puzzle, right=False) == verdict | {"due": total}


def test_refused_answers_cost_nothing(app, client, monkeypatch):
    offer(client, monkeypatch, "0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 64 8 0 0")
    puzzle = practice(client)["puzzle"]
    before, path, other = practice(client), f"/puzzles/{puzzle['id']}", app.test_client()
    blocked = next(way for way, slide in puzzle["next"].items() if not slide)
    assert refusal(client.post(path, json={"dir": blocked})) == (409, "not_possible")
    assert refusal(client.post(path, json={"dir": "back"})) == (400, "bad_direction")
    assert refusal(client.post(path)) == (400, "bad_request")
    post(other, "/new")
    body = {"dir": move(puzzle, right=True)}
    assert refusal(other.post(path, json=body)) == (404, "not_found")
    assert refusal(client.post(path[:-1] + "1", json=body)) == (404, "not_found")
    assert practice(client) == before


def test_board_is_kept_once_however_it_lies(client, monkeypatch):
    reviewed(client)
    before, offered = practice(client), puzzles.from_review

    def turned(*given):
        found = offered(*given)
        return [replace(one, powers=symmetries(Board(one.powers))[-1].powers) for one in found]

    monkeypatch.setattr(puzzles, "from_review", turned)
    reviewed(client)
    assert practice(client) == before


def test_oldest_puzzles_make_room(client, database, monkeypatch):
    monkeypatch.setattr(puzzles, "MOST_PUZZLES", 2)
    for tile in (64, 128, 256):
        rows = grid(f"2 / 4 / 8 / {tile}")
        powers = Board.from_rows(rows).powers
        one = Puzzle(
            id=f"{tile}", powers=powers, spawn=Spawn.EVEN, cost=9, added=tile, due=date.min
        )
        monkeypatch.setattr(puzzles, "from_review", lambda *_, one=one: [one])
        reviewed(client)
    assert stored(database) == 2
    assert {board.top_tile for board in answer_all(client, right=True)} == {128, 256}


def test_a_day_has_five_puzzles_however_many_games_are_reviewed(client, pass_days):
    reviewed(client)
    answered = len(answer_all(client, right=False))
    for seed in SEEDS[1:]:
        reviewed(client, seed)
    assert practice(client)["total"] >= 10
    assert practice(client)["due"] == len(answer_all(client, right=True)) == 5 - answered
    pass_days(1)
    for answered in range(5):
        now = practice(client)
        assert (now["answered"], now["due"]) == (answered, 5 - answered)
        answer(client, now["puzzle"], right=answered % 2)
    assert not practice(client)["puzzle"]


def test_missed_puzzles_come_before_unseen_ones_and_say_so(client, pass_days, monkeypatch):
    for seed in SEEDS:
        reviewed(client, seed)
    first = practice(client)["puzzle"]
    assert not first["missed"]
    answer(client, first, right=False)
    pass_days(1)
    other_habit = "pairs" if first["habit"] == "corner" else "corner"
    monkeypatch.setattr(puzzles, "focus_of", lambda _: other_habit)
    again = practice(client)["puzzle"]
    assert (again["id"], again["missed"]) == (first["id"][:-1] + "1", True)
    answer(client, again, right=True)
    assert not practice(client)["puzzle"]["missed"]


@pytest.mark.parametrize("zone", ["+05:45", "+14:00", "-12:00"])
def test_day_turns_at_the_players_midnight(client, monkeypatch, zone):
    morning = datetime.fromisoformat(f"2026-06-16T00:01{zone}")
    offset = {"utc_offset": morning.utcoffset() // timedelta(minutes=1)}

    def practice_after(minutes):
        monkeypatch.setattr(time, "time", lambda: morning.timestamp() + 60 * minutes)
        return client.get("/puzzles", query_string=offset).json

    practice_after(0)
    offer(client, monkeypatch, "0 0 0 2 / 0 0 4 8 / 0 8 16 32 / 512 256 128 64")
    puzzle = practice_after(0)["puzzle"]
    post(client, f"/puzzles/{puzzle['id']}", dir=move(puzzle, right=False), **offset)
    assert practice_after(24 * 60 - 2) == NONE | {"answered": 1, "total": 1}
    puzzle = practice_after(24 * 60)["puzzle"]
    assert post(client, f"/puzzles/{puzzle['id']}", dir=move(puzzle, right=True), **offset)["right"]


def test_new_puzzles_are_due_at_once_where_it_is_still_yesterday(client, pass_days):
    pass_days(0.55)
    reviewed(client)
    assert client.get("/puzzles?utc_offset=-480").json["due"] == practice(client)["due"] > 0


@sqlite_only
@pytest.mark.parametrize("offset", ["841", "-721", "PST"])
def test_offset_of_no_time_zone_is_refused(client, offset):
    response = client.get(f"/puzzles?utc_offset={offset}")
    assert refusal(response) == (400, "bad_request") and "utc_offset" in response.json["message"]


@sqlite_only
def test_puzzles_of_the_players_focus_come_first(client, monkeypatch):
    for seed in SEEDS:
        reviewed(client, seed)
    for focus in ("corner", "pairs"):
        monkeypatch.setattr(puzzles, "focus_of", lambda _, focus=focus: focus)
        assert practice(client)["puzzle"]["habit"] == focus


@sqlite_only
def test_right_answer_is_told_why_that_answer_is_right(client, monkeypatch):
    offer(client, monkeypatch, "4 512 256 4 / 0 128 128 32 / 0 8 8 0 / 0 2 4 0")
    assert practice(client)["puzzle"]["habit"] is None
    for way, reason, marked in (
        ("right", "Right joins the 128s and lines up two 256s.", [2, 5, 6]),
        ("down", "Down opens a way into a corner for your 512.", [1]),
    ):
        verdict = post(client, "/puzzles/old-0", dir=way)
        assert (verdict["right"], verdict["reason"], verdict["marked"]) == (True, reason, marked)


@sqlite_only
def test_win_is_the_answer_whatever_habit_a_puzzle_was_stored_for(client, monkeypatch):
    offer(client, monkeypatch, "0 0 4 2 / 0 0 8 2 / 4 16 8 4 / 0 0 1024 1024", "corner")
    assert practice(client)["puzzle"]["habit"] is None
    verdicts = {way: post(client, "/puzzles/old-0", dir=way) for way in ("left", "right", "down")}
    assert [way for way, verdict in verdicts.items() if verdict["right"]] == ["left", "right"]
    assert all("makes 2048 and wins" in verdict["reason"] for verdict in verdicts.values())


@sqlite_only
def test_review_by_the_first_coach_is_redone_and_makes_puzzles(client, database):
    state = finished(client, seed=SEEDS[0])
    old = f'{{"moves":{state["moves"]},"seen":{state["moves"]}}}'
    with database.transaction() as connection:
        owner = connection.scalar(select(tables.players.c.id))
        row = {"player_id": owner, "game_id": state["id"], "data": old.encode()}
        connection.execute(tables.reviews.insert(), row)
    assert practice(client) == NONE
    assert review(client, state["id"])["coach"] == COACH and practice(client)["due"]


def test_puzzles_go_with_their_player(client, database):
    reviewed(client)
    assert stored(database)
    post(client, "/forget")
    assert not stored(database)
