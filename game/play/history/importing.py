"""Adding the games of a file to a player's history, to watch and study."""

import threading
import time
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from game import Game, IllegalMove, Malformed, Position, Record
from game.engine.record import play_out
from game.play import policy, starting
from game.play.draft import Draft
from game.play.errors import Busy
from game.play.history import retention
from game.play.past import Past
from game.play.visit import Visit
from game.reading.record_file import RecordFile
from game.store import games
from game.store.documents.game import CHUNK, Chunk, Dealt, Imported, SavedGame
from game.store.errors import Damaged

_WAIT_SECONDS = 1.0
#: Games are listed by their time, so each of a file's gets one of its own.
_SECONDS_APART = 0.0001

# Files take turns, so that replaying them never holds all of a worker's threads.
_replaying = threading.Lock()


class Outcome(NamedTuple):
    games: list[SavedGame]  #: in the file's order, whether added or known
    added: int
    known: int  #: in the history already, or twice in the file
    secret: int  #: listed without a record
    dropped: int  #: earlier imports that had to make room


class _Replayed(NamedTuple):
    record: Record
    game: SavedGame
    full_chunks: list[Chunk]


def count_moves(file: RecordFile) -> int:
    """Refuses a file that holds nothing, or too much."""
    records = [record for record in file.records if record]
    moves = sum(len(record.moves) for record in records)
    if not records:
        raise Malformed("the file holds no record; a game gets one when it is finished")
    if len(records) > retention.MOST_IMPORTED or moves > retention.MOST_MOVES:
        raise Malformed(
            f"a file may hold {retention.MOST_IMPORTED:,} games and {retention.MOST_MOVES:,}"
            f" moves; this one holds {len(records):,} and {moves:,}"
        )
    return moves


def add_games(visit: Visit, file: RecordFile) -> Outcome:
    """All of them or, if one does not replay, none."""
    if not _replaying.acquire(timeout=_WAIT_SECONDS):
        raise Busy("The server is checking another file. Try again shortly.")
    try:
        replayed = _replay_all(file)
    finally:
        _replaying.release()
    return visit.change(lambda draft: _add(draft, replayed, file.records.count(None)))


def _replay_all(file: RecordFile) -> list[_Replayed]:
    replayed, now = [], time.time()
    for number, record in enumerate(file.records, 1):
        try:
            if record:
                replayed.append(_replay(record, now - number * _SECONDS_APART))
        except (IllegalMove, Malformed) as error:
            which = f"game {number}" if file.is_list else "the record"
            raise Malformed(f"{which} cannot be replayed: {error}") from None
    return replayed


def _replay(record: Record, started: float) -> _Replayed:
    if not record.moves:
        raise Malformed("it has no moves")
    position = Position.opening(record.rules, record.seed, record.board)
    if len(record.seed) > starting.LONGEST_SEED:
        raise Malformed(f"a seed has at most {starting.LONGEST_SEED} characters")
    origin = Imported(starting.opening_of(position, bool(record.board)))
    game = SavedGame.opening(position, origin, started)
    chunks = []
    for number in range(len(record.moves) // CHUNK + 1):
        letters = record.moves[number * CHUNK : (number + 1) * CHUNK]
        chunks.append(Chunk(number, position.board.powers, position.score, letters))
        position = play_out(position, letters)
        time.sleep(0)  # lets other players' requests have the interpreter
    return _Replayed(record, game.at(position, chunks[-1]), chunks[:-1])


def _add(draft: Draft, replayed: list[_Replayed], secret: int) -> Outcome:
    by_position = defaultdict(list)
    for game in filter(policy.listed, draft.all_lines()):
        by_position[game.position].append(game)
    found: dict[Record, SavedGame] = {}
    new = []
    for one in replayed:
        if one.record not in found:
            known = _with_record(draft, by_position[one.game.position], one.record)
            found[one.record] = known or one.game
            if not known:
                new.append(one)

    if not draft.player.game:
        starting.start(draft, Game.new().position, Dealt())
    if new:
        draft.profile.played = True  # so that they are kept as long as any player's games
        rows = [(one.game, one.full_chunks) for one in new]
        draft.writes.append(partial(games.add_whole, draft.player.id, rows))
    dropped = retention.make_room_for_file(draft, list(found.values()))
    return Outcome(list(found.values()), len(new), len(replayed) - len(new), secret, dropped)


def _with_record(draft: Draft, candidates: list[SavedGame], record: Record) -> SavedGame | None:
    for game in candidates:
        try:
            if Past(draft.database, game).record() == record:
                return game
        except Damaged:
            continue  # then the file holds the better copy
    return None
