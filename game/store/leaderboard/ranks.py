"""A score's rank without counting the entries above it.

Each entry is tallied once at each level, in the bucket that is its score without the last
`level` digits in base 64. The scores above a given one are then covered by at most 63 buckets
a level, however many entries there are.
"""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, func, select, union_all

from game.store.database import Database
from game.store.tables import tallies
from game.store.upsert import insert_into

_BITS = 6
_LEVELS = range(5)  # scores below 2**30; a million moves make under 2**27

_ABOVE = union_all(
    *(
        select(func.sum(tallies.c.entries)).where(
            tallies.c.leaderboard == bindparam("leaderboard"),
            tallies.c.level == level,
            tallies.c.bucket > bindparam(f"own{level}"),
            tallies.c.bucket <= bindparam(f"last{level}"),
        )
        for level in _LEVELS
    )
)


def adjust(connection: Connection, changes: Iterable[tuple[str, int, int]]) -> None:
    """Count entries in or out, given as (leaderboard, score, 1 or -1)."""
    totals: Counter[tuple[str, int, int]] = Counter()
    for leaderboard, score, change in changes:
        for level in _LEVELS:
            totals[leaderboard, level, score >> _BITS * level] += change
    # In one order, so that two transactions cannot wait for each other.
    rows = [
        {"leaderboard": leaderboard, "level": level, "bucket": bucket, "entries": change}
        for (leaderboard, level, bucket), change in sorted(totals.items())
        if change
    ]
    if rows:
        insert = insert_into(connection, tallies)
        key = list(tallies.primary_key)
        added = {"entries": tallies.c.entries + insert.excluded.entries}
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=added), rows)


def rank(database: Database, leaderboard: str, score: int) -> int:
    """One more than the number of higher scores, so equal scores share a rank."""
    values: dict[str, object] = {"leaderboard": leaderboard}
    for level in _LEVELS:
        own = values[f"own{level}"] = score >> _BITS * level
        values[f"last{level}"] = own | (1 << _BITS) - 1
    return 1 + sum(count or 0 for (count,) in database.read(_ABOVE, **values))


def count(database: Database, leaderboard: str) -> int:
    coarsest = tallies.c.leaderboard == leaderboard, tallies.c.level == _LEVELS[-1]
    return database.read(select(func.sum(tallies.c.entries)).where(*coarsest))[0][0] or 0
