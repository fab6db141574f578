import time

from sqlalchemy import func, select

from game.play import upkeep
from game.store import removal
from game.store.players import DAY
from game.store.tables import chunks, metadata, players
from tests.playing import finish, finished, join, play, post, refusal


def rows(database):
    with database.connect() as connection:
        count = select(func.count())
        return {
            name: connection.scalar(count.select_from(table))
            for name, table in metadata.tables.items()
            if name != "tallies"
        }


def test_idle_players_go_after_a_week_and_others_after_a_year(app, database, monkeypatch):
    idle, player = app.test_client(), app.test_client()
    post(idle, "/new")
    link = post(player, f"/games/{finished(player, size=3)['id']}/submit", name="Me")["replay"]
    post(player, f"{link}/challenge")
    post(player, f"/games/{finish(player)['id']}/result", name="Me")
    join(app.test_client(), player)
    post(player, "/new", size=8)
    play(player, 100)
    now, ticks = time.time(), time.monotonic()
    for days, left in ((6.9, 2), (8.1, 1), (365.9, 1), (367.1, 0)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * DAY)
        monkeypatch.setattr(time, "monotonic", lambda days=days: ticks + days * DAY)
        app.test_client().get("/healthz")
        assert rows(database)["players"] == left
    assert not any(rows(database).values())
    assert refusal(player.get("/state")) == (404, "no_game")


def test_sweep_is_bounded_by_rows_however_much_a_player_owns(client, database):
    post(client, "/new", size=8)
    play(client, 200)
    living = rows(database)
    with database.transaction() as connection:
        expired = [{"id": str(n), "version": 1, "expires": 1} for n in range(120)]
        connection.execute(players.insert(), expired)
        moves = [{"line": "g", "number": n, "player_id": "7", "data": b""} for n in range(5000)]
        connection.execute(chunks.insert(), moves)
    more = True
    while more:
        before = rows(database)
        more = removal.sweep(database, upkeep.ROWS_A_SWEEP)
        assert before["chunks"] - rows(database)["chunks"] <= upkeep.ROWS_A_SWEEP
        assert before["players"] - rows(database)["players"] <= 50
    assert rows(database) == living
    assert play(client, 300)["moves"] == 300
