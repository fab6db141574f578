"""From the records of a file to games, each checked by the rules. None is ever ranked."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from game import IllegalMove, Malformed
from game.play import calendar, starting
from game.play.move_log import into_chunks
from game.play.moving import MOST_MOVES
from game.reading.download import Earned as Claimed
from game.reading.download import Listed
from game.reading.errors import Cause, Unreadable
from game.reading.record_file import Entry, RecordFile
from game.store.documents.game import Chunk, Earned, Origin, SavedGame, Standing, Unranked

#: Games are listed by their time, so those of one second get an order within it.
_SECONDS_APART = 0.000001
#: No game of 2048 is older.
_EARLIEST = datetime(2014, 1, 1, tzinfo=UTC)


class Replayed(NamedTuple):
    game: SavedGame  #: with the ids that the file gives
    letters: str
    full_chunks: list[Chunk]
    digest: str  #: of its record, which is its id if the file gives none


def replay_all(file: RecordFile) -> Iterator[Replayed]:
    moves = sum(len(entry.record.moves) for entry in file.entries)
    if moves > MOST_MOVES:
        message = f"a file may hold {MOST_MOVES:,} moves; this one holds {moves:,}"
        raise Unreadable(Cause.TOO_LONG, message)
    # In earlier releases a copy could take over its family's id from the first game.
    firsts = {one.listed.game_id: one.listed.id for one in file.entries if not one.listed.continues}
    for entry in file.entries:
        try:
            yield _replay(entry, _family(entry.listed, firsts))
        except (IllegalMove, Malformed) as error:
            which = f"game {entry.number}" if file.is_list else "the record"
            raise Unreadable(Cause.DAMAGED, f"{which} cannot be replayed: {error}") from None


def _replay(entry: Entry, family: str | None) -> Replayed:
    record, listed = entry.record, entry.listed
    opening = record.opening()
    if len(opening.seed) > starting.LONGEST_SEED:
        raise Malformed(f"a seed has at most {starting.LONGEST_SEED} characters")
    position, (*full, last) = into_chunks(opening, record.moves, record.tiles)
    digest = blake2b(record.to_json().encode(), digest_size=8).hexdigest()
    claimed = listed.earned or _as_earlier_releases_counted(entry)
    started = _time(entry.started, entry.number)
    played = _time(entry.played, entry.number) if entry.played else started
    won = position.won and not opening.won and not listed.continues
    replayed = Earned(played, position.score, position.board.top_tile, won, position.over)
    earned = Earned(played, claimed.score, claimed.top_tile, claimed.won, claimed.finished)
    counts = listed.counts_for_best or listed.ranked
    game = replace(
        SavedGame.opening(opening, _origin(entry), started).at(position, last),
        id=listed.id or digest,
        parent=listed.continues,
        family=family,
        day=_day(listed.daily),
        standing=Standing.CASUAL if counts else Standing.PRACTICE,
        marks=frozenset([Unranked.IMPORTED]),
        earned=earned | replayed,
        own_moves=claimed.moves,
        seconds=listed.seconds,
        splits=listed.splits,
        listed=True,
        seeded=record.seed is not None,
    )
    return Replayed(game, record.moves, full, digest)


def _as_earlier_releases_counted(entry: Entry) -> Claimed:
    """They left out games from a file, and a copy's moves were mostly its parent's."""
    listed = entry.listed
    moves = 1 if listed.continues else len(entry.record.moves)
    return Claimed(won=listed.won, moves=moves if listed.id and not listed.imported else 0)


def _family(listed: Listed, firsts: dict[str | None, str | None]) -> str | None:
    if not (listed.continues and listed.game_id):
        return listed.continues
    first = firsts.get(listed.game_id) or listed.game_id
    return listed.continues if first == listed.id else first


def _day(given: date | None) -> date | None:
    """Unless it has had no board."""
    if given and _EARLIEST.date() <= given and calendar.seconds_until_opening(given) <= 0:
        return given
    return None


def _origin(entry: Entry) -> Origin:
    record, given = entry.record, entry.listed.origin.lower()
    if record.seed is not None and record.board:
        return Origin.BOARD
    if given in (Origin.SERVER, Origin.DAILY) or (given == Origin.SEED and record.seed is None):
        return Origin(given)
    return Origin.BOARD if record.board else Origin.SEED


def _time(given: float | None, number: int) -> float:
    """The second that the file gives, or now if that cannot be true."""
    now = calendar.now()
    latest = min(int(given) + 0.5, now) if given and _EARLIEST.timestamp() <= given <= now else now
    return latest - number * _SECONDS_APART
