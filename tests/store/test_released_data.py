"""Each format has a small database in tests/data/formats, and what its release answered from it.

The upgrade keeps every game with its id, moves, score, review, link and entry. It lowers no total,
and leaves Best as it was.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from itertools import takewhile

import pytest
from sqlalchemy import select

from game import Game
from game.play.move_log import MoveLog
from game.store import games, tables, totals
from game.store.documents import decode
from game.store.documents.game import SavedGame
from game.store.documents.profile import Profile
from game.store.migrate import VERSIONS
from harness.conversation import steady
from harness.old_formats import copy_as_released
from harness.server import ROOT
from tests.released import Replay, numbered_lines

FORMATS = ROOT / "tests/data/formats"
LINES = FORMATS / "0006-lines.sqlite3"
FIXTURES = sorted(FORMATS.glob("*.sqlite3"))
#: When those were made whose requests do not carry their own time.
RECORDED = {
    "0001": 1_798_180_913,
    "0002": 1_798_182_074,
    "0003": 1_798_183_113,
    "0004": 1_798_192_604,
    "0005": 1_798_198_847,
    "0006": 1_798_209_127,
}
#: What is worked out from the stored games, by rules that format 0009 changed.
DERIVED = {"game_id", "counts_for_best", "counts_for_progress", "improvement", "best_ids"}
#: Wrong answers that 0006-lines recorded, and that format 0007 put right: fields, by visitor.
PUT_RIGHT = {
    "undo review:ending": {"unranked_because", "hinted"},
    "undo restore:ending undo": {"continues"},
    "undo restore:ending undo restore:first": {"continues"},
    "undo restore:ending undo restore:first submit:first": {"continues"},
}


def recorded(file):
    """The cookie of each visitor, and their requests with the answers."""
    if file.stem not in RECORDED:
        (_, first), *lines = numbered_lines(file.with_suffix(".jsonl"))
        return first["cookies"], [line for _, line in lines]
    one = json.loads(file.with_suffix(".json").read_text())
    when = {"time": RECORDED[file.stem], "status": 200}
    return {"player": one["cookie"]}, [
        when | {"request": ["player", method, path, None, ""], "answer": answer}
        for method, path, answer in one["requests"]
    ]


@pytest.fixture(params=FIXTURES, ids=lambda file: file.stem)
def file(request):
    return request.param


@pytest.fixture
def talk(file, tmp_path, database_url, set_clock):
    """With a server that has just upgraded the fixture, on this test's kind of database."""
    cookies, lines = recorded(file)
    set_clock(lines[0]["time"])
    copy = shutil.copy(file, tmp_path / "twenty48.sqlite3")
    if database_url:
        copy_as_released(copy, database_url)
    with steady(tmp_path, database_url) as talk:
        for visitor, cookie in cookies.items():
            talk.clients[visitor].set_cookie("twenty48", cookie)
        yield talk


def test_each_format_has_a_fixture():
    assert sorted({file.name[:4] for file in FIXTURES}) == VERSIONS


def test_all_that_was_stored_is_kept_and_play_goes_on(file, talk):
    _, lines = recorded(file)
    reading = list(takewhile(lambda line: line["request"][1] == "GET", lines))
    replay = Replay(talk, stored=file.read_bytes())
    check_rows(talk.database)
    check_nothing_is_missing(file, talk.database)
    if file.stem >= "0009":
        assert replay.differences(enumerate(lines)) == {}
        return
    assert [fault for line in reading for fault in faults(file, replay, line)] == []
    for line in lines[len(reading) :]:
        status, answer = replay.ask(line)
        assert status == line["status"] or line["request"][2] == "/devices", line["request"]
        if line["request"][1] == "POST" and "board" in line["answer"]:
            assert answer["board"] == line["answer"]["board"], line["request"]


def faults(file, replay, line):
    path, old = line["request"][2], line["answer"]
    if path == "/devices":
        line = line | {"request": [line["request"][0], "GET", "/devices/list", None, ""]}
    status, live = replay.ask(line)
    if status != line["status"] == 200:
        yield line["request"], status
    if status != 200 or line["status"] != 200:
        return
    if path in ("/games", "/export"):
        # More games may be listed now, and in the order of play.
        listed = {game["id"]: game for game in live["games"]}
        live["games"] = [listed.get(game["id"]) for game in old["games"]]
    free = DERIVED | PUT_RIGHT.get(line["request"][0], set()) if file == LINES else DERIVED
    for steps, value in replay.compare((), old, live):
        if not (free.intersection(steps) or is_allowed(file, steps, old, value)):
            yield line["request"][:3], steps, value


def is_allowed(file, steps, old, value):
    *within, field = steps
    for step in within:
        old = old[step]
    if within == ["totals"]:
        return field == "win_rate" or value > old[field]
    if steps == ("total",):  # an earlier coach's review is done again, and may add a puzzle
        return value > old[field]
    if field == "record":  # a download used to leave out the games whose seed is secret
        return old[field] is None
    if field == "continues":  # an ending that was kept for a challenge's table was not shown
        return old[field] is None and old["challenge"] is not None
    if field == "replay":  # an entry has had an address of its own since 0008
        return file.stem < "0008"
    return False


def check_rows(database):
    """Each game replays to its board, and its columns and totals follow from its document."""
    profiles = [decode(data, Profile) for (data,) in database.read(select(tables.players.c.data))]
    in_play = {profile.game.id: profile.game for profile in profiles}
    rows = database.read(select(tables.games))
    assert rows
    for row in rows:
        game = decode(row.data, SavedGame)
        expected = games.row_of(row.player_id, game, from_file=row.from_file and game.imported)
        assert row._asdict() | {"data": expected["data"]} == expected
        game = in_play.get(game.id, game)
        log = MoveLog(database, game)
        replayed = Game.replay(log.record(with_seed=True))
        assert (replayed.board, replayed.score) == (game.position.board, game.score)
        assert len(list(log.walk(game.position, game.moves + game.ahead))) == game.ahead
    sums = set(database.read(select(tables.totals)))
    with database.transaction() as connection:
        totals.recount(list({row.player_id for row in rows}), connection)
    assert set(database.read(select(tables.totals))) == sums


def check_nothing_is_missing(file, database):
    """Also what no recorded request asks for."""
    stored = {row.id for row in database.read(select(tables.games.c.id))}
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as old:
        names = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
        if file.stem in ("0007", "0008"):
            documents = dict(old.execute("SELECT id, data FROM games"))
            documents = {game_id: json.loads(data) for game_id, data in documents.items()}
            profiles = old.execute("SELECT data FROM players")
            in_play = (json.loads(data)["game"] for (data,) in profiles)
            documents |= {game["id"]: game for game in in_play}
            lines = [[game["line"], *game.get("others", ())] for game in documents.values()]
            assert {line["id"] for of_game in lines for line in of_game} == stored
        for table, column in (("reviews", "data"), ("links", "token"), ("entries", "score")):
            if table in names:
                before = [value for (value,) in old.execute(f"SELECT {column} FROM {table}")]
                after = database.read(select(tables.metadata.tables[table].c[column]))
                assert set(before) <= {value for (value,) in after}
                assert len(after) >= len(before)


@pytest.mark.parametrize("file", [FORMATS / "0006.sqlite3"], ids=["0006"])
def test_stored_entry_gets_an_address_of_its_own_and_its_link_keeps_its_table(file, talk):
    link = re.search(r"/replays/[\w-]+", file.with_suffix(".json").read_text())[0]
    stranger = talk.clients["stranger"]
    (entry,) = stranger.get("/leaderboard?size=3&spawn=classic").json["entries"]
    table = stranger.get(f"{entry['replay']}/results").json
    assert (table["name"], table["results"]) == (entry["name"], [])
    assert stranger.get(f"{entry['replay']}/frames").json == stranger.get(f"{link}/frames").json
    assert stranger.get(f"{link}/results").json["results"]
