"""A game and its copies become one game with lines, and results become entries."""

import base64
import itertools
from collections import defaultdict
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from game import Board, Rules

revision = "0007"
down_revision = "0006"

Json = dict[str, Any]
#: For each statement, the values to run it with.
Changes = dict[str, list[Json]]

_PLAYERS_A_BATCH = 500
_UNREADABLE = (msgspec.DecodeError, AttributeError, KeyError, TypeError, ValueError)
_FACTS = {
    "undone": "undo",
    "hinted": "help",
    "copy_of_shared": "shared",
    "late": "late",
    "second_attempt": "second_attempt",
}
_ENTRY_COLUMNS: dict[str, sa.types.TypeEngine[Any]] = {
    **dict.fromkeys(("leaderboard", "ending", "token", "name"), sa.Text()),
    **dict.fromkeys(("score", "top_tile"), sa.BigInteger()),
    **dict.fromkeys(("undone", "hinted"), sa.Boolean()),
    "moves": sa.Integer(),
    "submitted": sa.Double(),
}

# In this order, a link or review has moved to its game before its copy's row goes.
_SET_PLAYER = "UPDATE players SET data = :data, version = version + 1 WHERE id = :id"
_SET_GAME = (
    "INSERT INTO games (id, player_id, data) VALUES (:id, :player, :data)"
    " ON CONFLICT (id) DO UPDATE SET data = excluded.data"
)
_MOVE_LINK = "UPDATE links SET game_id = :game WHERE game_id = :line"
_MOVE_REVIEW = "UPDATE reviews SET game_id = :game WHERE ending = :line"
_DROP_GAME = "DELETE FROM games WHERE id = :line"
_DROP_CHUNKS = "DELETE FROM chunks WHERE game_id = :line AND number < :chunk"
_POINT_RESULT = (
    "UPDATE entries SET ending = :line WHERE player_id = :player AND link = :token"
    " AND score = :score"
)
_ORDER = _SET_PLAYER, _SET_GAME, _MOVE_LINK, _MOVE_REVIEW, _DROP_GAME, _DROP_CHUNKS, _POINT_RESULT


def upgrade() -> None:
    _change_tables()
    _convert_documents()


def _change_tables() -> None:
    # A server of an earlier release that is still running needs `sessions`, so it stops writing.
    for old, new in (("sessions", "devices"), ("pages", "chunks")):
        op.drop_index(f"ix_{old}_player_id")
        op.rename_table(old, new)
        op.create_index(f"ix_{new}_player_id", new, ["player_id"])

    op.rename_table("reviews", "old_reviews")
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "reviews",
        sa.Column("ending", sa.Text, primary_key=True),
        sa.Column("game_id", sa.Text, game, nullable=False, index=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.execute("INSERT INTO reviews SELECT game_id, game_id, data FROM old_reviews")
    op.drop_table("old_reviews")

    op.rename_table("entries", "old_entries")
    op.create_table(
        "entries",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("link", sa.Text, sa.ForeignKey("links.token", ondelete="CASCADE"), index=True),
        *(sa.Column(name, kind, nullable=False) for name, kind in _ENTRY_COLUMNS.items()),
    )
    same = "id, player_id, name, score, top_tile, moves, submitted"
    op.execute(
        f"INSERT INTO entries ({same}, leaderboard, link, ending, token, undone, hinted)"
        f" SELECT {same}, board, NULL, game_id, token, false, false FROM old_entries UNION ALL"
        f" SELECT {same}, 'link-' || token, token, '', '', undone, hinted FROM results"
    )
    op.drop_table("old_entries")
    op.drop_table("results")
    op.create_index("ix_entries_player", "entries", ["player_id", "leaderboard"], unique=True)
    order = sa.text("score DESC")
    op.create_index("ix_entries_order", "entries", ["leaderboard", order, "submitted"])


def _convert_documents() -> None:
    last = ""
    batch = f"SELECT id, data FROM players WHERE id > :last ORDER BY id LIMIT {_PLAYERS_A_BATCH}"
    while players := _read(batch, last=last):
        last = players[-1].id
        stored = defaultdict(list)
        for row in _read(
            "SELECT id, player_id, games.data, ending FROM games LEFT JOIN reviews ON ending = id"
            " WHERE player_id BETWEEN :first AND :last",
            first=players[0].id,
            last=last,
        ):
            stored[row.player_id].append(row)
        changes: Changes = defaultdict(list)
        for player_id, data in players:
            _convert_player(player_id, data, stored[player_id], changes)
        for statement in filter(changes.get, _ORDER):
            op.get_bind().execute(sa.text(statement), changes[statement])


def _read(query: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _as_damaged(data: bytes) -> bytes:
    """An unreadable row with the old fields would be taken for a newer release's. This is not."""
    return b"damaged " + data


def _checked(old: Json) -> Json:
    """Raises one of _UNREADABLE unless the rest of this module can rely on its fields."""
    old["over"] = old.get("moves", 0) > 0 and Board(base64.b64decode(old["powers"])).stuck
    _new_game(old["id"], [old], [_new_line(old)])
    return old


def _convert_player(player_id: str, data: bytes | None, rows: list[Any], changes: Changes) -> None:
    copies, profile, in_play = {}, None, None
    for row in rows:
        try:
            copies[row.id] = _checked(msgspec.json.decode(row.data))
        except _UNREADABLE:
            damaged = _as_damaged(row.data)
            changes[_SET_GAME].append({"id": row.id, "player": player_id, "data": damaged})
    if data is not None:
        try:
            profile = msgspec.json.decode(data)
            in_play = profile["game"]["id"]
            copies[in_play] = _checked(profile["game"])
        except _UNREADABLE:
            profile = in_play = None
            changes[_SET_PLAYER].append({"id": player_id, "data": _as_damaged(data)})
    for reviewed in {row.ending for row in rows} & copies.keys():
        copies[reviewed]["reviewed"] = True

    for family in _families(copies):
        first = min(family, key=lambda old: (_is_copy(old), bool(old.get("continues"))))
        family.sort(key=lambda old: old["id"] != in_play)
        game = _new_game(first["id"], family, _new_lines(family, changes))
        if profile and _is_copy(first):
            _uncount_orphan(profile, first)
        if profile and family[0]["id"] == in_play:
            profile["game"] = game
        if family[0]["id"] != in_play or any(old["over"] for old in family):
            row = {"id": game["id"], "player": player_id, "data": msgspec.json.encode(game)}
            changes[_SET_GAME].append(row)
        for old in family:
            if old is not first:
                for statement in (_MOVE_LINK, _MOVE_REVIEW, _DROP_GAME):
                    changes[statement].append({"line": old["id"], "game": game["id"]})
            if old.get("challenge") and old.get("submission"):
                result = {"token": old["challenge"]["token"], "score": old.get("score", 0)}
                changes[_POINT_RESULT].append(result | {"line": old["id"], "player": player_id})
    if profile:
        profile.pop("daily", None)
        profile["quota"] = profile.pop("room", 1)
        profile["best_abandoned"] = profile.pop("worthier", None)
        changes[_SET_PLAYER].append({"id": player_id, "data": msgspec.json.encode(profile)})


def _is_copy(old: Json) -> bool:
    return bool(old.get("copy_of_shared") or old.get("kept_ending"))


def _families(copies: dict[str, Json]) -> list[list[Json]]:
    """The copy of a shared game names its original. A kept ending has its seed and its time."""
    originals = [old for old in copies.values() if not _is_copy(old)]
    by_ending = {old.get("continues"): old["id"] for old in originals}
    by_start = {(old["seed"], old["started"]): old["id"] for old in originals}
    families = defaultdict(list)
    for old in copies.values():
        source = old
        while source.get("copy_of_shared") and source.get("continues") in copies:
            source = copies[source["continues"]]
        name, start = source["id"], (source["seed"], source["started"])
        if source.get("kept_ending"):
            name = by_ending.get(name) or by_start.get(start, start)
        families[name].append(old)
    return list(families.values())


def _uncount_orphan(profile: Json, old: Json) -> None:
    """A copy whose original was dropped was counted with the dropped games. Now it is kept."""
    dropped = profile.get("dropped", {})
    if dropped.get("games") and not old.get("imported"):
        won = Board(base64.b64decode(old["powers"])).top_tile >= Rules(old["size"]).goal
        for name, amount in (("games", 1), ("won", won), ("moves", old.get("moves", 0))):
            dropped[name] = max(0, dropped.get(name, 0) - amount)


def _new_game(game_id: str, family: list[Json], lines: list[Json]) -> Json:
    old = family[0]
    opening = "won_board" if old.get("began_won") else old["origin"]
    if old.get("imported"):
        origin = {"type": "imported", "opening": opening}
    elif old["origin"] in ("seed", "board"):
        origin = {"type": "practice", "opening": opening, "challenge": old.get("challenge")}
    else:
        origin = {"type": "dealt", "day": old.get("day")}
    since = _FACTS | {"reviewed": "help", "token": "shared"}
    ids = {one.get(field, "") for one in family for field in ("id", "continues")}
    game = {name: old[name] for name in ("size", "spawn", "seed")} | {
        "id": game_id,
        "origin": origin,
        "facts": sorted({fact for one in family for flag, fact in since.items() if one.get(flag)}),
        "line": lines[0],
        "others": lines[1:],
        "aliases": sorted(ids - {game_id, ""}),
    }
    return {name: value for name, value in game.items() if value != []}


def _new_line(old: Json) -> Json:
    line = {"type": "ending" if old["over"] else "open", "key": old["id"], "id": old["id"]}
    line |= {"started": old["started"], "powers": old["powers"], "chunk": old["page"]}
    if old["over"]:
        line["facts"] = [fact for flag, fact in _FACTS.items() if old.get(flag)]
    own = ("token", "verified", "submission") if old["over"] else ("ahead",)
    return line | {name: old[name] for name in ("score", "moves", *own) if old.get(name)}


def _new_lines(family: list[Json], changes: Changes) -> list[Json]:
    """Each is forked from the ending that it continues, and loses the chunks that they share."""
    endings = {old["id"]: old for old in family if old["over"]}
    first = next((old for old in endings.values() if not old.get("continues")), None)
    lines = []
    for old in family:
        lines.append(_new_line(old))
        parent = endings.get(old.get("continues")) if old.get("copy_of_shared") else first
        if parent and parent is not old:
            own, theirs = _chunks(old), _chunks(parent)
            chunk = next(n for n in itertools.count() if n not in own or own[n] != theirs.get(n))
            lines[-1]["fork"] = {"parent": parent["id"], "chunk": chunk}
            changes[_DROP_CHUNKS].append({"line": old["id"], "chunk": chunk})
    return lines


def _chunks(old: Json) -> dict[int, str]:
    """The moves in each, as far as they can be read."""
    found = {}
    for number, data in _read("SELECT number, data FROM chunks WHERE game_id = :id", id=old["id"]):
        try:
            found[number] = msgspec.json.decode(data).get("moves", "")
        except _UNREADABLE:
            continue
    return found | {old["page"]["number"]: old["page"].get("moves", "")}
