import random

from sqlalchemy import func, select

from game import Game
from game.store.documents.game import CHUNK
from game.store.tables import chunks
from tests.grids import ABOUT_TO_LOSE, grid
from tests.playing import ROUND, play, post, refusal


def test_undo_takes_back_a_move_and_the_rank(client):
    before = post(client, "/new")
    (step,) = post(client, "/move/" + next(way for way in ROUND if before["next"][way]))["steps"]
    after = post(client, "/undo")
    assert (after["board"], after["moves"], after["undone"]) == (before["board"], 0, step)
    assert (after["ranked"], after["can_undo"], after["can_redo"]) == (False, False, True)
    redone = post(client, "/redo")
    assert (redone["steps"], redone["ranked"], redone["can_redo"]) == ([step], False, False)


def test_repeating_an_undone_move_brings_the_same_tile(client):
    post(client, "/new", board=grid("0 2"))
    first = post(client, "/move/left")
    post(client, "/undo")
    assert post(client, "/move/left")["steps"] == first["steps"]


def test_dead_key_costs_neither_the_undo_nor_the_redo(client):
    post(client, "/new", board=ABOUT_TO_LOSE)
    assert post(client, "/move/left")["over"]
    assert not post(client, "/move/up")["moved"]
    assert post(client, "/undo")["board"] == ABOUT_TO_LOSE
    assert not post(client, "/move/up")["moved"]
    assert post(client, "/redo")["over"]


def test_nothing_to_undo_redo_or_restore_is_not_possible(client):
    before = post(client, "/new")
    for path in ("/undo", "/redo", "/restore"):
        assert refusal(client.post(path)) == (409, "not_possible")
    assert client.get("/state").json == before


def test_undo_redo_and_new_moves_agree_with_the_engine_across_chunks(client):
    chance = random.Random(1)
    post(client, "/new", size=8, seed="chunks")
    games, at = [Game.new(size=8, seed="chunks")], 0
    script = [("move", 130), ("undo", 68), ("redo", 67), ("undo", 4), ("move", 3)]
    script += [("undo", 2), ("aside", 1), ("redo", 2), ("move", 1), ("undo", 66), ("redo", 66)]
    for action, times in script:
        for _ in range(times):
            if action == "move":
                way = chance.choice([way for way in ROUND if games[at].board.slide(way)])
                games[at + 1 :] = [games[at].move(way)[0]]
                state = post(client, f"/move/{way}")
            elif action == "aside":
                post(client, "/new")
                state = post(client, "/restore")
            else:
                state = post(client, f"/{action}")
            at += {"undo": -1, "aside": 0}.get(action, 1)
            assert (state["board"], state["score"]) == (games[at].board.rows, games[at].score)
            assert state["can_redo"] == (at < len(games) - 1)


def test_moves_that_can_no_longer_be_redone_are_not_kept(client, database):
    post(client, "/new", size=8)
    play(client, 257)
    for _ in range(10):
        post(client, "/undo")
    play(client, 248)
    with database.connect() as connection:
        assert connection.scalar(select(func.max(chunks.c.number))) == 248 // CHUNK


def test_damaged_chunk_refuses_the_undo_and_keeps_the_game(client, database):
    post(client, "/new", size=8)
    before = play(client, 256)
    with database.connect() as connection:
        connection.execute(chunks.update(), {"data": b"{"})
    assert refusal(client.post("/undo")) == (409, "not_possible")
    assert client.get("/state").json == before


def test_second_start_does_not_lose_the_game_on_offer(client):
    post(client, "/new", size=5)
    mine = play(client, 40)
    post(client, "/new")
    assert post(client, "/new")["worth_restoring"] == {"id": mine["id"], "score": mine["score"]}
    assert post(client, "/restore") == {**mine, "rev": mine["rev"] + 3}


def test_restore_puts_a_played_game_aside_in_turn(client):
    ids = []
    for _ in range(2):
        post(client, "/new")
        ids.append(play(client, 3)["id"])
    assert [post(client, "/restore")["id"] for _ in range(4)] == ids * 2


def test_stray_move_does_not_push_out_the_game_on_offer(client):
    post(client, "/new", size=5)
    mine = play(client, 40)
    post(client, "/new")
    play(client, 3)
    post(client, "/new")
    assert post(client, "/restore")["id"] == mine["id"]
