import json
import tracemalloc
from pathlib import Path

import pytest

from game import Game, Record
from game.play.history import importing, retention
from game.reading.errors import Unreadable
from game.reading.record_file import read_file
from game.web import rate_limits
from tests.playing import (
    finish,
    finished,
    join,
    play,
    played,
    post,
    random_keys,
    refusal,
    review,
    sqlite_only,
)


def bots_game(seed="bot", keys=2000, **start):
    return played(random_keys(keys), seed=seed, **start)


def as_list(*games):
    return json.dumps({"games": [{"record": json.loads(one.record.to_json())} for one in games]})


def add(client, text):
    response = client.post("/import", data=text)
    assert response.status_code == 200, response.json
    return response.json


def counts(answer):
    return tuple(answer[name] for name in ("added", "known", "secret", "dropped"))


def listed(client):
    return client.get("/games").json["games"]


def exported_records(client):
    return [game["record"] for game in client.get("/export").json["games"]]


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
    assert counts(answer) == (1, 0, 0, 0) and "games" not in answer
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
    assert (counts(first), counts(again)) == ((1, 1, 0, 0), (0, 1, 0, 0))
    assert [entry["id"] for entry in listed(client)] == [first["id"]] == [again["id"]]


def test_download_opens_in_another_browser_and_adds_nothing_in_its_own(app, client):
    finished(client)
    finished(client, size=3, seed="Mixed Case")
    finished(client, daily=True)
    post(client, "/new")
    play(client, 3)
    file, own = client.get("/export").data, listed(client)
    assert counts(add(client, file)) == (0, 2, 2, 0)
    assert listed(client) == own

    other = app.test_client()
    answer = add(other, file)
    assert counts(answer) == (2, 0, 2, 0)
    assert answer["games"] == listed(other)
    assert exported_records(other) == exported_records(client)[2:]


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
    for text in (game.record.to_json(), as_list(game)):
        add(client, resave(json.dumps(json.loads(text), ensure_ascii=False)))
        assert exported_records(client) == [json.loads(game.record.to_json())]


def changed(**fields):
    return json.dumps(json.loads(bots_game().record.to_json()) | fields)


DAMAGED = {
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
    "game 2 cannot be replayed": as_list(bots_game("a"), bots_game("b"))[:-5] + 'LRUD"}}]}',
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


def test_known_games_are_recognised_without_the_worker_reading_their_moves(client, monkeypatch):
    file = as_list(bots_game("Böt"), bots_game(board=[[2, 0, 0]] * 3))
    first = add(client, file)
    monkeypatch.setattr(importing, "Past", None)
    again = add(client, file)
    assert (again["games"], again["known"]) == (first["games"], 2)


def test_file_that_another_worker_adds_during_its_check_is_kept_once(client, monkeypatch):
    post(client, "/new")
    check = importing.check

    def overtaken(visit, data):
        checked = check(visit, data)
        importing.add_games(visit, check(visit, data))
        return checked

    monkeypatch.setattr(importing, "check", overtaken)
    assert counts(add(client, bots_game().record.to_json())) == (0, 1, 0, 0)


def test_imported_and_played_games_do_not_push_each_other_out(app, client, monkeypatch):
    monkeypatch.setattr(retention, "MOST_IMPORTED", 3)
    monkeypatch.setattr(retention, "MOST_GAMES", 2)
    own = [finished(client, size=3)["id"] for _ in range(3)]
    games = [bots_game(seed, size=3) for seed in "abcde"]
    first = add(client, as_list(*games[:3]))["games"]
    second = add(client, as_list(*games[3:]))
    assert counts(second) == (2, 0, 0, 2)
    kept = [game["id"] for game in (*second["games"], first[0])]
    assert [game["id"] for game in listed(client)] == kept + own[::-1]
    for _ in range(5):
        post(client, "/new", size=3)
        finish(client)
    owner = app.test_client()
    post(owner, "/new")
    join(client, owner)
    assert [game["id"] for game in listed(owner) if game["imported"]] == kept


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("[", "[],"),
        ('{"games": [', "{},"),
        ('{"unknown": [', "{},"),
        ('{"beside": [', '"ab",'),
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

    monkeypatch.setattr(rate_limits, "IMPORTS", rate_limits.IMPORTS._replace(amount=500_000))
    before, file = stored(), as_list(*(bots_game(str(seed), keys=4) for seed in range(200)))
    statuses = [app.test_client().post("/import", data=file).status_code for _ in range(6)]
    assert statuses == [200] * 3 + [429] * 3
    assert 250_000 < stored() - before < 500_000
    add(app.test_client(), bots_game().record.to_json())  # the refused files spent nothing


def dated(seed, started):
    return {"started": started, "record": json.loads(bots_game(seed, size=3).record.to_json())}


def dates(games):
    return [game["started"] for game in games]


def test_games_keep_their_dates(app, client, pass_days):
    for _ in range(3):
        finished(client, size=3)
        pass_days(2)
    other = app.test_client()
    add(other, client.get("/export").data)
    assert dates(listed(other)) == dates(listed(client))


@sqlite_only
def test_download_of_the_last_release_opens_with_its_dates(client, set_clock):
    recorded = Path(__file__).parents[2] / "data/conversations/2f1d1d5.jsonl"
    lines = map(json.loads, recorded.read_text().splitlines())
    line = next(line for line in lines if line["request"][2] == "/export")
    set_clock(line["time"] + 86_400)
    add(client, json.dumps(line["answer"]))
    given = [game for game in line["answer"]["games"] if game["record"]]
    assert dates(listed(client)) == dates(given)


@sqlite_only
@pytest.mark.parametrize(
    "started", [None, 7, [], "soon", "2026-06-16T00:00:00Z", "9999-12-31", "0001-01-01T00:00+14:00"]
)
def test_date_that_cannot_be_true_becomes_the_present(client, started):
    add(client, json.dumps({"games": [dated("a", started)]}))
    assert dates(listed(client))[0].startswith("2026-06-15T")


@sqlite_only
def test_download_opens_although_a_game_was_undone_to_its_start(app, client):
    finished(client, size=3)
    post(client, "/restore", id=add(client, bots_game(keys=1).record.to_json())["id"])
    post(client, "/undo")
    assert counts(add(app.test_client(), client.get("/export").data)) == (1, 0, 1, 0)


@pytest.mark.parametrize("part_size", [5, 3, 2])
def test_of_too_many_games_the_newest_are_taken_whole_or_in_parts(client, monkeypatch, part_size):
    monkeypatch.setattr(retention, "MOST_IMPORTED", 3)
    add(client, bots_game("from another file", size=3).record.to_json())
    games = [dated(str(day), f"2026-05-0{day}T08:00:00Z") for day in (5, 4, 3, 2, 1)]
    answers, beside = [], []
    for first in range(0, len(games), part_size):
        part = {"games": games[first : first + part_size][::-1], "beside": beside}
        answers.append(add(client, json.dumps(part)))
        beside = [game["id"] for game in answers[-1]["games"]]
    sums = [sum(one[name] for one in answers) for name in ("added", "known", "left", "dropped")]
    assert sums == [3, 0, 2, 1]
    assert dates(listed(client)) == dates(games[:3])


@pytest.mark.parametrize("copy_joins", [True, False])
def test_game_is_listed_once_after_joining_a_device_that_opened_its_file(app, client, copy_joins):
    own = [finished(client, size=3)["id"] for _ in range(2)]
    phone = app.test_client()
    add(client, bots_game().record.to_json())
    copies = [game["id"] for game in add(phone, client.get("/export").data)["games"]]
    links = [post(phone, f"/games/{one}/share")["url"] for one in copies]
    join(*((phone, client) if copy_joins else (client, phone)))

    games = listed(phone)
    assert len(games) == len(exported_records(phone)) == 3
    assert [game["id"] for game in games if not game["imported"]] == own[::-1]
    assert [game["shared"] for game in games if game["imported"]] == [True]
    for path in [*(f"/games/{one}" for one in copies), *links]:
        assert client.get(path).status_code == 200
    assert add(client, client.get("/export").data)["games"] == games
