"""Adding the games of a file to a player's history, to watch and study."""

import time
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from game import Game, IllegalMove, Malformed, Position, Record
from game.engine.record import play_out
from game.play import policy, slow_reading, starting
from game.play.draft import Draft
from game.play.history import doubles, retention
from game.play.past import Past
from game.play.visit import Visit
from game.reading.errors import Cause, Unreadable
from game.reading.record_file import Entry, RecordFile, read_file
from game.store import games
from game.store.documents.game import CHUNK, Chunk, Dealt, Imported, Line, SavedGame
from game.store.errors import Damaged

#: Games are listed by their time, so those of one second get an order within it.
_SECONDS_APART = 0.000001
#: The start of 2014. No game of 2048 is older.
_EARLIEST = 1_388_534_400
#: About what a game takes in the database, with its indexes, beside its seed; and each move.
_GAME_BYTES = 700
_MOVE_BYTES = 5


class Outcome(NamedTuple):
    games: list[SavedGame]  #: in the file's order, whether added or known
    added: int
    known: int  #: in the history already, or twice in the file
    left: int  #: the oldest, for which there was no room
    dropped: int  #: earlier imports that had to make room


class _Replayed(NamedTuple):
    record: Record
    game: SavedGame
    full_chunks: list[Chunk]


#: Of the player's stored lines. None stands for one that is damaged.
_Records = dict[Line, Record | None]


class CheckedFile(NamedTuple):
    """A file in which every game replays."""

    replayed: list[_Replayed]
    is_list: bool
    secret: int
    beside: tuple[str, ...]
    bytes_to_store: int
    records: _Records  #: of the lines that may be the same as a game in it


def check(visit: Visit, data: bytes) -> CheckedFile:
    """Raises Unreadable, with the cause."""
    return slow_reading.run(visit, _check, data, time.time())


def _check(draft: Draft, data: bytes, now: float) -> CheckedFile:
    file = read_file(data)
    size = _bytes_to_store(file)
    replayed = _replay_all(file, now)
    records = _records_like(replayed, draft, draft.all_lines(), {})
    return CheckedFile(replayed, file.is_list, file.secret, file.beside, size, records)


def _bytes_to_store(file: RecordFile) -> int:
    """About how much the file can add to the database. Refuses one that holds too many moves."""
    records = [entry.record for entry in file.entries]
    moves = sum(len(record.moves) for record in records)
    if moves > retention.MOST_MOVES:
        message = f"a file may hold {retention.MOST_MOVES:,} moves; this one holds {moves:,}"
        raise Unreadable(Cause.TOO_LONG, message)
    seeds = nlargest(retention.MOST_IMPORTED, (len(record.seed.encode()) for record in records))
    return sum(_GAME_BYTES + seed for seed in seeds) + moves * _MOVE_BYTES


def add_games(visit: Visit, file: CheckedFile) -> Outcome:
    """The newest that there is room for."""
    return visit.change(lambda draft: _add(draft, file))


def _replay_all(file: RecordFile, now: float) -> list[_Replayed]:
    replayed = []
    for entry in file.entries:
        try:
            replayed.append(_replay(entry.record, _started(entry, now)))
        except (IllegalMove, Malformed) as error:
            which = f"game {entry.number}" if file.is_list else "the record"
            raise Unreadable(Cause.DAMAGED, f"{which} cannot be replayed: {error}") from None
    return replayed


def _started(entry: Entry, now: float) -> float:
    """The second that the file gives, or now if that cannot be true."""
    given = entry.started or 0
    latest = int(given) + 0.5 if _EARLIEST <= given <= now else now
    return latest - entry.number * _SECONDS_APART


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
    return _Replayed(record, game.at(position, chunks[-1]), chunks[:-1])


def _add(draft: Draft, file: CheckedFile) -> Outcome:
    if not draft.player.game:
        starting.start(draft, Game.new().position, Dealt())
    lines = doubles.originals_first(filter(policy.listed, draft.all_lines()))
    replayed = file.replayed
    records = _records_like(replayed, draft, lines, file.records)
    stored = {records.get(game.line): game for game in reversed(lines)}
    found: dict[Record, SavedGame] = {}
    unknown = []
    for one in replayed:
        if one.record not in found:
            known = stored.get(one.record)
            found[one.record] = known or one.game
            if not known:
                unknown.append(one)

    by_id = {game.line.id: game for game in lines}
    earlier = [by_id[line_id] for line_id in file.beside if line_id in by_id]
    in_file = {game.line.id: game for game in (*earlier, *found.values())}
    left = retention.beyond_bounds(draft, in_file.values())
    taken = [game for game in in_file.values() if game.id not in left]
    if new := [(one.game, one.full_chunks) for one in unknown if one.game.id not in left]:
        draft.profile.played = True  # so that they are kept as long as any player's games
        draft.writes.append(partial(games.add_whole, draft.player.id, new))
    dropped = retention.make_room_for_file(draft, taken)
    left_out = sum(found[one.record].id in left for one in replayed)
    return Outcome(taken, len(new), len(replayed) - len(new) - left_out, left_out, dropped)


def _records_like(
    replayed: list[_Replayed], draft: Draft, lines: list[SavedGame], read: _Records
) -> _Records:
    """Of the lines that stand where a game of the file does. Some have been `read` already."""
    positions = {one.game.position for one in replayed}
    return {
        game.line: read[game.line] if game.line in read else _record(draft, game)
        for game in lines
        if game.position in positions
    }


def _record(draft: Draft, game: SavedGame) -> Record | None:
    try:
        return Past(draft.database, game).record()
    except Damaged:
        return None  # then the file holds the better copy
