"""Converting every player with their games, a batch at a time so that memory is bounded."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from game.store.migrations.games_as_rows import old, profiles
from game.store.migrations.games_as_rows.lines import CHUNK, Json, Line, lines_of, relate
from game.store.migrations.games_as_rows.tables import FINDERS, SUMMED

#: For each table, the rows to write.
Rows = dict[str, list[Json]]

_PLAYERS_A_BATCH, _GAMES_A_BATCH = 200, 2000
_DAY = 86_400
#: How long after the start of the day of their last change a player expired.
_KEPT, _KEPT_IF_IDLE = 367 * _DAY, 8 * _DAY
#: With its old fields, a damaged document would be taken for a newer release's. Not after this.
_DAMAGED = b"damaged "

_PLAYERS = f"""SELECT id, seen AS expires, data,
        (SELECT count(*) FROM old_games WHERE player_id = players.id) AS games
    FROM players WHERE id > :last ORDER BY id LIMIT {_PLAYERS_A_BATCH}"""
_GAMES = "SELECT player_id, id, data FROM old_games WHERE player_id BETWEEN :first AND :last"
_SAVE = "UPDATE players SET data = :data, seen = :seen, version = version + 1 WHERE id = :id"
_CHUNKS = "SELECT number, data FROM chunks WHERE game_id = :key"
_DROP_CHUNKS = "DELETE FROM chunks WHERE game_id = :key"


def convert_all() -> None:
    closed_days = {day for (day,) in _read("SELECT day FROM closed_days")}
    for players in _batches():
        stored: dict[str, dict[str, bytes]] = defaultdict(dict)
        for player_id, game_id, data in _read(_GAMES, first=players[0].id, last=players[-1].id):
            stored[player_id][game_id] = data
        rows: Rows = defaultdict(list)
        for player in players:
            _convert(player, stored[player.id], closed_days, rows)
        op.get_bind().execute(sa.text(_SAVE), rows["players"])
        for table in ("games", "former_ids", "endings"):
            _insert(table, rows[table])


def _batches() -> Iterator[list[Any]]:
    last = ""
    while players := _read(_PLAYERS, last=last):
        fitting = sum(games <= _GAMES_A_BATCH for games in accumulate(one.games for one in players))
        batch = players[: max(1, fitting)]
        last = batch[-1].id
        yield batch


def _convert(player: Any, stored: dict[str, bytes], closed_days: set[str], rows: Rows) -> None:
    games: dict[str, list[Line]] = {}
    data, profile = player.data, None
    if data is not None:
        try:
            profile = msgspec.json.decode(data, type=old.Profile)
            games[profile.game.id] = lines_of(profile.game, closed_days)
        except old.UNREADABLE:
            data, profile = _DAMAGED + data, None
    for game_id in sorted(stored.keys() - games.keys()):  # the game in play overrode its row
        try:
            game = msgspec.json.decode(stored[game_id], type=old.Game)
            games[game_id] = lines_of(game, closed_days)
        except old.UNREADABLE:
            rows["games"].append(_damaged_row(player.id, game_id, stored[game_id]))

    for lines in games.values():
        rows["former_ids"] += _former_ids(lines)
        if len(lines) > 1 or lines[0].old.key != lines[0].id:
            _give_each_its_chunks(player.id, lines)
    all_lines = [one for lines in games.values() for one in lines]
    relate(all_lines)
    game_rows = [one.row(player.id) for one in all_lines]
    rows["games"] += game_rows
    rows["endings"] += [_ending(one) for one in all_lines if one.ended]

    if profile:
        data = msgspec.json.encode(profiles.converted(profile, games, game_rows))
    is_idle = profile and not (profile.played or profile.lessons)
    seen = player.expires - (_KEPT_IF_IDLE if is_idle else _KEPT)
    rows["players"].append({"id": player.id, "data": data, "seen": seen})


def _damaged_row(player_id: str, game_id: str, data: bytes) -> Json:
    """It is kept, with its links, but neither listed nor counted."""
    nothing = dict.fromkeys(FINDERS) | dict.fromkeys(("score", *SUMMED), 0)
    row = {"id": game_id, "player_id": player_id, "kind": "", "likeness": "", "from_file": False}
    return row | nothing | {"data": _DAMAGED + data}


def _former_ids(lines: list[Line]) -> list[Json]:
    """An id that no line had any longer led to the first, and began with one of these."""
    game, first = lines[0].game, lines[0].first
    return [{"id": one, "game_id": first.id} for one in {game.id, *game.aliases} - {first.id}]


def _ending(line: Line) -> Json:
    played = None if line.practice else line.earned.played
    return {"key": line.old.key, "id": line.id, "token": line.old.token or None, "played": played}


def _give_each_its_chunks(player_id: str, lines: list[Line]) -> None:
    """Lines shared the chunks that they had in common, under keys that were not their ids."""
    held = {}
    for one in lines:
        latest = {one.old.chunk.number: msgspec.json.encode(one.old.chunk)}
        held[one] = dict(map(tuple, _read(_CHUNKS, key=one.old.key))) | latest
        op.get_bind().execute(sa.text(_DROP_CHUNKS), {"key": one.old.key})

    def chunks_of(line: Line) -> Iterator[Json]:
        for number in range((line.old.moves + line.old.ahead) // CHUNK + 1):
            holder = line
            while holder.old.fork and holder.parent and number < holder.old.fork.chunk:
                holder = holder.parent
            if data := held[holder].get(number):
                yield {"game_id": line.id, "number": number, "player_id": player_id, "data": data}

    for one in lines:
        _insert("chunks", list(chunks_of(one)))


def _read(query: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _insert(table: str, rows: list[Json]) -> None:
    if rows:
        names = list(rows[0])
        statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES (:{', :'.join(names)})"
        op.get_bind().execute(sa.text(statement), rows)
