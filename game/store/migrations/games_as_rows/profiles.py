"""From a player's old row to their new one. Best stays as it is, and no total falls."""

from collections import Counter

from msgspec.structs import asdict

from game.store.migrations.games_as_rows import old
from game.store.migrations.games_as_rows.lines import Json, Line, those_set
from game.store.migrations.games_as_rows.tables import SUMMED


def converted(profile: old.Profile, games: dict[str, list[Line]], rows: list[Json]) -> Json:
    """`games` has the lines of each old game, and `rows` what they have become."""
    lines = [one for its_lines in games.values() for one in its_lines]
    kinds = sorted(profile.best.keys() | profile.best_tile.keys())
    offered = profile.best_abandoned or profile.previous
    return {"rev": profile.rev, "game": games[profile.game.id][0].document()} | those_set(
        best={kind: _best(profile, kind, lines) for kind in kinds},
        offered=offered and offered.score and offered,
        dropped=_dropped(profile.dropped or old.Totals(), games, rows),
        receipt=profile.receipt and _receipt(profile.receipt),
        last_move=profile.last_move,
        streak=profile.streak,
        lessons=profile.lessons,
    )


def _best(profile: old.Profile, kind: str, lines: list[Line]) -> Json:
    counted = [one for one in lines if one.kind == kind and one.counted_for_best and one.old.moves]
    score = profile.best.get(kind, 0)
    earners = [one for one in counted if one.old.score == score and one.listed]
    # The first release kept no best tile. Its games tell it.
    tile = profile.best_tile.get(kind) or max((one.earned.tile for one in counted), default=0)
    earliest = min(earners, key=lambda one: one.earned.played, default=None)
    return those_set(score=score, tile=tile, game_id=earliest and earliest.id)


def _receipt(receipt: old.Receipt) -> Json:
    fields = asdict(receipt)
    return {"idempotency_key": fields.pop("key"), **fields}


def _dropped(dropped: old.Totals, games: dict[str, list[Line]], rows: list[Json]) -> Json:
    """The games that were not kept, and whatever else the old totals had beyond the new rows."""
    beyond = Counter[str]()
    for game_id, lines in games.items():
        counted = next((one for one in lines if one.id == game_id), lines[0].first)
        if (lines[0].old.moves or lines[0].old.ahead) and not counted.imported:
            won, own = counted.earned.won, any(one.earned.won and not one.practice for one in lines)
            beyond.update(games=1, won=won, own_won=won and own, moves=counted.old.moves)
    beyond -= Counter({name: sum(row[name] for row in rows) for name in SUMMED})
    beyond.update(games=dropped.games, won=dropped.won, moves=dropped.moves)
    beyond.update(own_won=max(0, dropped.won - dropped.aided_wins))
    return those_set(**{name: int(amount) for name, amount in beyond.items()})
