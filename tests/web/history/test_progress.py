"""What is said of a player's progress, the export, and the host's statistics."""

import json

import pytest

from game import Board, Game, Position, Record, Rules
from game.cli import main
from game.play.history import improvement, retention
from game.serving.request_body import LARGEST_FILE
from game.store.documents.game import Chunk, Dealt, SavedGame
from tests.grids import ABOUT_TO_LOSE
from tests.playing import finish, finished, play, post, sqlite_only


def lost_games(*results):
    """Finished 4×4 games, oldest first, from (score, power of the top tile)."""
    games = []
    for number, (score, top) in enumerate(results):
        board = Board(bytes([top, 2, 1, 2, 2, 1, 2, 1, 1, 2, 1, 2, 2, 1, 2, 1]))
        end = Position(Rules(), "", board, score, moves=1)
        games.append(
            SavedGame.opening(end, Dealt(), number).at(end, Chunk(0, board.powers, 0, "L"))
        )
    return games


WEAK, STRONG = [(2000, 7), (3000, 8), (2500, 8)], [(12000, 10), (50000, 12), (16000, 10)]


@pytest.mark.parametrize(
    ("results", "trend"),
    [
        (WEAK + STRONG, "up"),
        (STRONG + WEAK, "down"),
        (WEAK + WEAK[:2] + STRONG[1:2], "unclear"),
        (WEAK + STRONG[:2], None),
    ],
)
def test_trend_is_stated_only_when_it_is_clear(results, trend):
    assert improvement.by_kind(lost_games(*results))[0].trend == trend


def test_latest_games_are_compared_with_as_many_just_before():
    (found,) = improvement.by_kind(lost_games(*STRONG * 9, *WEAK[1:] * 10, *STRONG[:2] * 10))
    assert [
        (one.games, one.mean_score, {reached.tile: reached.games for reached in one.reached})
        for one in (found.before, found.lately)
    ] == [
        (20, 2750, {512: 0, 1024: 0, 2048: 0, 4096: 0}),
        (20, 31000, {512: 20, 1024: 20, 2048: 10, 4096: 10}),
    ]


@pytest.mark.parametrize(
    ("tops", "usual", "reached"),
    [
        ([7], 128, {64: 1, 128: 1, 256: 0}),
        ([7, 9], 128, {64: 2, 128: 2, 256: 1, 512: 1, 1024: 0}),
        ([9, 5, 9], 512, {256: 2, 512: 2, 1024: 0}),
        ([12] * 30 + [8] * 9 + [9] * 11, 512, {256: 20, 512: 11, 1024: 0}),
    ],
)
def test_usual_tile_is_what_more_than_half_of_the_last_twenty_games_reached(tops, usual, reached):
    recent = improvement.recent(lost_games(*((1000, top) for top in tops)))
    assert (recent.games, recent.usual_tile) == (min(20, len(tops)), usual)
    assert {one.tile: one.games for one in recent.reached} == reached


def test_games_have_their_boards_and_the_best_of_each_kind_is_named(client):
    small = [finished(client, size=3) for _ in range(3)]
    large = finished(client)
    practice = finished(client, size=5, seed="practice")
    history = client.get("/games").json
    boards = [state["board"] for state in (*small, large, practice)]
    assert [game["board"] for game in history["games"]] == boards[::-1]
    best = max(state["score"] for state in small)
    ids = {state["id"] for state in small if state["score"] == best}
    assert set(history["best_ids"]) == {large["id"], *ids}
    assert history["improvement"][0]["best_tile"] == max(map(max, large["board"]))


def test_only_finished_dealt_games_without_the_coach_count_by_size_and_rule(client):
    counted = [finished(client, size=3) for _ in range(2)]
    finished(client, size=3, seed="practice")
    post(client, "/new", size=3)
    post(client, "/hint")
    finish(client)
    post(client, "/new", size=3)
    play(client, 2)
    classic = finished(client, size=3, spawn="classic")
    history = client.get("/games").json
    assert [(one["scores"], one["games_needed"]) for one in history["improvement"]] == [
        ([classic["score"]], 5),
        ([state["score"] for state in counted], 4),
    ]
    assert sum(game["counts_for_progress"] for game in history["games"]) == 3


def test_export_holds_every_game_and_a_record_for_each_whose_seed_is_no_secret(client):
    assert client.get("/export").json == {"games": []}
    ended = [finished(client, size=5), finished(client, board=ABOUT_TO_LOSE)]
    finished(client, daily=True)
    post(client, "/new")
    play(client, 3)
    response = client.get("/export")
    assert response.headers["Content-Disposition"].startswith("attachment")
    exported = response.json["games"]
    records = [game.pop("record") for game in exported]
    assert exported == client.get("/games").json["games"]
    assert records[:2] == [None, None]
    for record, state in zip(records[2:], ended[::-1], strict=True):
        game = Game.replay(Record.from_json(json.dumps(record)))
        assert (game.board.rows, game.score) == (state["board"], state["score"])


@sqlite_only
def test_export_of_as_many_games_and_moves_as_a_file_may_hold_fits_the_size_limit(client):
    crowded = [[2 ** (16 + (row + column) % 2) for column in range(8)] for row in range(8)]
    crowded[0][0] = 0
    finished(client, size=8, board=crowded)
    one_game = len(client.get("/export").data)
    assert one_game * retention.MOST_IMPORTED + retention.MOST_MOVES < LARGEST_FILE


@sqlite_only
def test_deleting_keeps_theme_and_language_but_not_the_name(client):
    client.set_cookie("twenty48_preferences", "theme=dark&name=Me&language=zh-Hans")
    post(client, "/forget")
    assert client.get_cookie("twenty48_preferences").value == "theme=dark&language=zh-Hans"


def test_stats_count_players_games_and_todays_players(
    app, client, pass_days, tmp_path, database_url, monkeypatch, capsys
):
    finished(client, size=3)
    post(client, "/undo")
    post(client, "/new")
    play(client, 3)
    pass_days(1)
    post(client, "/link")
    finished(app.test_client(), size=3)
    post(app.test_client(), "/new")
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)
    main(["stats"])
    assert capsys.readouterr().out.splitlines() == [
        "Players: 2",
        "Players who moved today (UTC): 1",
        "Visitors who have not moved: 1",
        "Games: 3",
    ]
