"""Single records, and files that are wrong or edited."""

import json
import tracemalloc
from itertools import product

import pytest

from game import Direction, Game, Record
from game.play.history import importing
from game.reading.download import Listed
from game.reading.errors import Unreadable
from game.reading.record_file import read_file
from game.web import rate_limits
from tests.playing import finished, play, post, refusal, review, sqlite_only
from tests.web.history.files import add, as_list, bots_game, counts, download, listed


def exported_records(client):
    return [game["record"] for game in download(client)["games"]]


@pytest.mark.parametrize(
    "game",
    [
        bots_game(),
        bots_game(size=3, spawn="classic"),
        bots_game(size=6, keys=300),
        bots_game(board=[[2048, 2, 0, 0], [0] * 4, [0] * 4, [0] * 4]),
    ],
    ids=["finished", "other rules", "unfinished", "given board"],
)
def test_record_joins_the_history_as_the_engine_replays_it(client, game):
    post(client, "/new")
    before = play(client, 5)
    answer = add(client, game.record.to_json())
    assert counts(answer) == (1, 0, 0) and "games" not in answer
    entry = listed(client)[0]
    assert entry.items() <= answer.items()
    assert (entry["score"], entry["moves"], entry["over"]) == (game.score, game.moves, game.over)
    assert (entry["imported"], entry["unranked_because"]) == (True, "imported")
    assert Record.from_fields(exported_records(client)[0]) == game.record
    assert client.get("/state").json == before
    assert post(client, "/restore", id=entry["id"])["board"] == game.board.rows


@sqlite_only
@pytest.mark.parametrize("moves", [63, 64, 65, 128])
def test_game_of_any_length_can_be_undone_and_played_on(client, moves):
    record = bots_game(size=6, keys=300).record
    short = Game.replay(Record(record.rules, record.seed, None, record.moves[:moves]))
    post(client, "/restore", id=add(client, short.record.to_json())["id"])
    post(client, "/undo")
    assert post(client, "/redo")["board"] == short.board.rows
    assert play(client, moves + 5)["unranked_because"] == "imported"


def test_imported_game_counts_for_nothing(client):
    game_id = add(client, bots_game().record.to_json())["id"]
    refused = client.post(f"/games/{game_id}/submit", json={"name": "Bot"})
    assert refusal(refused) == (409, "not_possible")
    assert review(client, game_id)["mistakes"]
    assert client.get("/puzzles").json["puzzle"] is None
    assert post(client, "/restore", id=game_id)["best"] == 0
    answer = client.get("/games").json
    assert (answer["totals"]["games"], answer["improvement"]) == (0, [])


def test_importing_twice_keeps_one(client):
    game = bots_game()
    first = add(client, as_list(game, game))
    again = add(client, game.record.to_json())
    assert (counts(first), counts(again)) == ((1, 1, 0), (0, 1, 0))
    assert [entry["id"] for entry in listed(client)] == [first["id"]] == [again["id"]]


def test_both_versions_of_a_record_are_one_game(client):
    record = bots_game(keys=100).record
    first = add(client, Record.listing_tiles(record.opening(), record.moves).to_json())
    again = add(client, record.to_json())
    assert (counts(again), again["id"]) == ((0, 1, 0), first["id"])


def test_records_that_end_on_one_position_are_told_apart(client):
    rows = [row for row in product((0, 2, 4), repeat=6) if [*filter(None, row)] == [2, 4]][1:11]
    starts = [
        Game.new(board=[[*a], [*b], *[[0] * 6] * 4], seed="s") for a, b in product(rows, rows)
    ]
    games = [start.move(Direction.LEFT)[0] for start in starts]
    assert len({game.board for game in games}) == 1
    assert counts(add(client, as_list(*games[:50]))) == (50, 0, 0)
    assert counts(add(client, as_list(*games))) == (50, 50, 0)


@sqlite_only
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n") + "\r\n",
        lambda text: text.lower().replace("böt", "Böt"),
        lambda text: text.upper().replace("BÖT", "Böt").replace("NULL", "null"),
    ],
    ids=["BOM", "UTF-16", "CRLF", "lower case", "upper case"],
)
def test_file_reads_the_same_however_it_was_saved(client, resave):
    game = bots_game("Böt")
    for text in (game.record.to_json(), json.dumps(as_list(game))):
        add(client, resave(json.dumps(json.loads(text), ensure_ascii=False)))
        assert exported_records(client) == [json.loads(game.record.to_json())]


def changed(**fields):
    return json.dumps(json.loads(bots_game().record.to_json()) | fields)


def edited(player=None, **fields):
    (game,) = as_list(bots_game())["games"]
    return json.dumps({"player": player or {}, "games": [game | fields]})


DAMAGED = {
    "3 is no tile": edited(earned={"top_tile": 3}),
    "5 is no tile": edited({"best": {"4-even": {"score": 4, "tile": 5}}}),
    "$.games[0].earned.score": edited(earned={"score": 2**63}),
    "$.games[0].id": edited(id="a/b"),
    "$.player.streak[0].days": edited({"streak": [{"last": "2026-06-01", "days": -1}]}),
    "a copy of itself": edited(id="a", continues="a"),
    "a tile for each move": changed(version=2, start={"board": [[2, 0, 0, 0]] * 4}, tiles="02"),
    "it says version 2": changed(version=2),
    "not whole JSON": bots_game().record.to_json()[:-20],
    "not text in UTF-8": b'{"moves": "\xff"}',
    "recursion": '{"x": ' + "[" * 60_000,
    "one record, or an object": "[]",
    "$.games": '{"games": 3}',
    "holds no record": '{"games": [{"record": null}]}',
    "field `record`": '{"games": [{"score": 4}]}',
    "field `rules`": '{"version": 1, "moves": "L"}',
    "original 2048": '{"grid": {"size": 4, "cells": []}, "score": 8, "keepPlaying": false}',
    "has version 7": changed(version=7),
    "letters L, R, U and D": changed(moves="LX"),
    "it has no moves": changed(moves=""),
    "changes nothing": changed(moves="L" * 50),
    "$.start.seed": changed(start={"seed": [1], "board": None}),
    "at most 256 characters": changed(start={"seed": "s" * 257, "board": None}),
    "the board has 3 rows": changed(start={"seed": "s", "board": [[2, 0, 0]] * 3}),
    "3 to 8 rows": changed(start={"seed": "s", "board": [[]] * 100_000}),
    "even or classic": changed(rules={"size": 4, "spawn": "x" * 4_000_000}),
    "1,000,000 moves": changed(moves="L" * 1_000_001),
    "game 2 cannot be replayed": json.dumps(as_list(bots_game("a"), bots_game("b")))[:-5]
    + 'LRUD"}}]}',
}


#: The `cause` of each that is not "damaged".
CAUSES = {
    "not text in UTF-8": "not_games",
    "recursion": "not_games",
    "one record, or an object": "not_games",
    "$.games": "not_games",
    "field `record`": "not_games",
    "holds no record": "unfinished",
    "original 2048": "original_save",
    "has version 7": "newer",
    "1,000,000 moves": "too_long",
}


@sqlite_only
@pytest.mark.parametrize("cause", DAMAGED)
def test_damaged_file_is_refused_with_the_cause_and_changes_nothing(client, cause):
    finished(client, size=3)
    before = listed(client)
    response = client.post("/import", data=DAMAGED[cause])
    assert refusal(response) == (400, "bad_request")
    assert cause in response.json["message"] and len(response.data) < 1000
    assert response.json["cause"] == CAUSES.get(cause, "damaged")
    assert listed(client) == before


@sqlite_only
def test_file_may_be_4_mb_and_no_more(client):
    text = bots_game().record.to_json()
    response = client.post("/import", data=text.ljust(4 * 2**20 + 1))
    assert refusal(response) == (413, "too_large") and "4 MB" in response.json["message"]
    assert add(client, text.ljust(4 * 2**20))["added"] == 1


def test_file_that_another_worker_adds_meanwhile_is_kept_once(app, client, monkeypatch):
    post(client, "/new")
    run, file = importing.slow_reading.run, as_list(bots_game())
    file["games"][0] |= {"id": "mine", "ranked": True}

    def overtaken(caller, *job):
        plan, _ = done = run(caller, *job)
        caller.change(lambda draft: importing._carry_out(draft, plan))
        return done

    monkeypatch.setattr(importing.slow_reading, "run", overtaken)
    add(client, file)
    assert len(listed(client)) == client.get("/games").json["totals"]["games"] == 1


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("[", "[],"),
        ('{"games": [', "{},"),
        ('{"unknown": [', "{},"),
        ('{"games": [{"record": {"moves": [', "[],"),
    ],
)
def test_junk_is_refused_without_being_built(start, repeated):
    junk = (start + repeated * 200_000).encode()
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable):
            read_file(junk)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * len(junk)


@sqlite_only
def test_one_address_cannot_store_more_than_its_limit_in_short_games(app, database, monkeypatch):
    def stored():
        with database.connect() as connection:
            return connection.exec_driver_sql("PRAGMA page_count").scalar() * 4096

    monkeypatch.setattr(rate_limits, "STORED", rate_limits.STORED._replace(amount=700_000))
    before, file = stored(), as_list(*(bots_game(str(seed), keys=4) for seed in range(200)))
    statuses = [app.test_client().post("/import", json=file).status_code for _ in range(6)]
    assert statuses == [200] * 3 + [429] * 3
    assert 250_000 < stored() - before < 700_000
    add(app.test_client(), bots_game().record.to_json())  # the refused files spent nothing


def dated(seed, started):
    return {"started": started, "record": json.loads(bots_game(seed, size=3).record.to_json())}


def dates(games):
    return [game["started"] for game in games]


@sqlite_only
@pytest.mark.parametrize(
    "started", [None, 7, [], "soon", "2026-06-16T00:00:00Z", "9999-12-31", "0001-01-01T00:00+14:00"]
)
def test_date_that_cannot_be_true_becomes_the_present(client, started):
    add(client, json.dumps({"games": [dated("a", started)]}))
    assert dates(listed(client))[0].startswith("2026-06-15T")


@sqlite_only
@pytest.mark.parametrize("day", ["0001-01-01", "2026-06-18", "9999-12-31"])
def test_day_that_has_had_no_board_is_left_out(client, day):
    file = edited({"streak": [{"last": day, "days": 5}]}, daily=day, origin="daily")
    assert add(client, file)["daily"] is None
    assert client.get("/daily").json["streak"] == 0


def edits(value):
    """The value with each of its parts in turn left out, or replaced by something wrong."""
    yield from (None, 2**40, "x")
    if isinstance(value, dict):
        for name, part in value.items():
            yield {other: one for other, one in value.items() if other != name}
            yield from (value | {name: edit} for edit in edits(part))
    elif isinstance(value, list) and value:
        yield from ([edit, *value[1:]] for edit in edits(value[0]))
    elif isinstance(value, str) and len(value) > 2:
        yield from ("ff" + value[2:], value[:-2], value * 2)


@pytest.mark.slow
@sqlite_only
def test_edited_download_is_refused_with_a_cause_or_gives_games_that_work(make_app):
    app = make_app(rate_limit=False)
    source = app.test_client()
    post(source, "/new", daily=True)
    play(source, 3)
    file = download(source)
    game = {name: file["games"][0][name] for name in Listed.__struct_fields__}
    file["games"] = [game | {"splits": {"128": 1.5}, "continues": "other", "game_id": "other"}]
    statuses = set()
    for edit in edits(file):
        client = app.test_client()
        response = client.post("/import", data=json.dumps(edit))
        statuses.add(response.status_code)
        if response.status_code != 200:
            assert response.status_code == 400 and response.json["cause"], edit
            continue
        for path in ("/restore", "/undo", "/move/up"):
            body = {"id": response.json["id"]} if path == "/restore" else {}
            assert client.post(path, json=body).status_code in (200, 409), (path, edit)
        for path in ("/games", "/daily", f"/games/{response.json['id']}/replay"):
            assert client.get(path).status_code in (200, 409), (path, edit)
    assert statuses == {200, 400}
