"""Each line of a game becomes a game, with columns to find it by. Players no longer expire.

It works through the players a batch at a time, and leaves the rest to SQL.
"""

import base64
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from game import Board, Rules

revision = "0009"
down_revision = "0008"

Json = dict[str, Any]
#: For each table, the rows to add.
Rows = dict[str, list[Json]]

_PLAYERS_A_BATCH = 200
_CHUNK = 64
_DAY = 86_400
#: How long after the start of the day of their last change a player expired.
_KEPT, _KEPT_IF_IDLE = 367 * _DAY, 8 * _DAY
_UNREADABLE = (msgspec.DecodeError, AttributeError, LookupError, TypeError, ValueError)
_MARKS = {"undo": "undo", "help": "coach", "late": "late", "second_attempt": "second_attempt"}
_SUMMED = ("games", "won", "own_won", "moves")
_FINDERS = ("played", "progress", "leaderboard", "day", "challenge", "family")
_OLD_INDEXES = {
    "players": ["expires"],
    "games": ["player_id"],
    "reviews": ["game_id"],
    "links": ["game_id"],
    "entries": ["link", "player", "order"],
}


def upgrade() -> None:
    _make_tables()
    _convert_players()
    _index_games()
    _move_the_rest()
    for table in ("old_entries", "old_links", "old_reviews", "old_games", "lines", "closed_days"):
        op.drop_table(table)


def _make_tables() -> None:
    def column(name: str, kind: Any, *rest: Any, **options: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, *rest, nullable=False, **options)

    def of(table: str, **options: Any) -> sa.Column[str]:
        key = sa.ForeignKey(f"{table}s.id", ondelete="CASCADE")
        return column(f"{table}_id", sa.Text, key, **options)

    for table, indexes in _OLD_INDEXES.items():
        for index in indexes:
            op.drop_index(f"ix_{table}_{index}", table)
        if table != "players":
            op.rename_table(table, f"old_{table}")
    op.execute("ALTER TABLE players RENAME COLUMN expires TO seen")
    op.execute("ALTER TABLE tallies RENAME COLUMN board TO leaderboard")
    op.add_column("devices", sa.Column("used", sa.BigInteger))
    op.create_table(
        "games",
        column("id", sa.Text, primary_key=True),
        of("player"),
        column("kind", sa.Text),
        column("score", sa.BigInteger),
        column("likeness", sa.Text),
        column("from_file", sa.Boolean),
        *(sa.Column(name, sa.Double) for name in _FINDERS[:2]),
        *(sa.Column(name, sa.Text) for name in _FINDERS[2:]),
        *(column(name, sa.BigInteger) for name in _SUMMED),
        column("data", sa.LargeBinary),
    )
    op.create_table(
        "totals",
        of("player", primary_key=True),
        column("kind", sa.Text, primary_key=True),
        *(column(name, sa.BigInteger) for name in ("listed", "progress", *_SUMMED)),
        sqlite_with_rowid=False,
    )
    op.create_table("former_ids", column("id", sa.Text, primary_key=True), of("game", index=True))
    op.create_table(
        "reviews",
        of("game", primary_key=True),
        of("player"),
        sa.Column("played", sa.Double),
        column("data", sa.LargeBinary),
    )
    op.create_table(
        "names",
        column("id", sa.Text, primary_key=True),
        column("player_id", sa.Text, index=True),
        column("name", sa.Text),
    )
    op.create_table(
        "links",
        column("token", sa.Text, primary_key=True),
        of("game", index=True),
        of("player", index=True),
        column("public", sa.Boolean),
        sa.Column("name_id", sa.Text),
        sa.Column("seen", sa.Double),
    )
    op.create_table(
        "entries",
        column("id", sa.Text, primary_key=True),
        column("player_id", sa.Text, sa.ForeignKey("players.id")),
        *(column(name, sa.Text) for name in ("leaderboard", "game_id", "token", "name_id")),
        *(column(name, sa.BigInteger) for name in ("score", "top_tile")),
        column("moves", sa.Integer),
        column("submitted", sa.Double),
        sa.Column("link", sa.Text, sa.ForeignKey("links.token", ondelete="CASCADE"), index=True),
        *(column(name, sa.Boolean) for name in ("undone", "hinted")),
    )
    # Only for this upgrade: the endings, by the key and the token that pointed to them.
    op.create_table(
        "lines",
        column("key", sa.Text, primary_key=True),
        column("id", sa.Text),
        sa.Column("token", sa.Text, index=True),
        sa.Column("played", sa.Double),
    )
    op.create_index("ix_old_games", "old_games", ["player_id"])


def _index_games() -> None:
    op.create_index("ix_games_played", "games", ["player_id", "played", "id"])
    for name, which, columns in (
        ("progress", "progress", ["player_id", "kind", "progress"]),
        ("unsubmitted", "leaderboard", ["player_id", "leaderboard", "score"]),
        ("day", "day", ["player_id", "day"]),
        ("challenge", "challenge", ["player_id", "challenge", "played"]),
        ("family", "family", ["family", "played"]),
    ):
        where = sa.text(f"{which} IS NOT NULL")
        op.create_index(
            f"ix_games_{name}", "games", columns, sqlite_where=where, postgresql_where=where
        )


def _move_the_rest() -> None:
    sums = ", ".join(f"sum({name})" for name in _SUMMED)
    same = "leaderboard, score, top_tile, moves, submitted, link, undone, hinted"
    for statement in (
        f"""INSERT INTO totals SELECT player_id, kind, count(played), count(progress), {sums}
            FROM games GROUP BY player_id, kind""",
        """INSERT INTO reviews SELECT games.id, games.player_id, lines.played, old.data
            FROM old_reviews AS old JOIN lines ON lines.key = old.ending
            JOIN games ON games.id = lines.id""",
        """INSERT INTO links SELECT old.token, games.id, games.player_id, old.ending IS NOT NULL,
                CASE WHEN old.name IS NOT NULL THEN old.token END, old.seen
            FROM old_links AS old JOIN games ON games.id = coalesce(
                (SELECT id FROM lines WHERE lines.key = old.ending),
                (SELECT min(id) FROM lines WHERE lines.token = old.token),
                old.game_id)""",
        """INSERT INTO names SELECT old.token, links.player_id, old.name
            FROM old_links AS old JOIN links ON links.token = old.token
            WHERE old.name IS NOT NULL""",
        "INSERT INTO names SELECT id, player_id, name FROM old_entries",
        f"""INSERT INTO entries (id, player_id, game_id, token, name_id, {same})
            SELECT old.id, player_id, coalesce(lines.id, ending), old.token, old.id, {same}
            FROM old_entries AS old LEFT JOIN lines ON lines.key = old.ending
            WHERE link IS NULL OR EXISTS (SELECT 1 FROM links WHERE links.token = old.link)""",
    ):
        op.execute(statement)
    op.create_index("ix_reviews_played", "reviews", ["player_id", "played"])
    op.create_index("ix_entries_player", "entries", ["player_id", "leaderboard"], unique=True)
    order = sa.text("score DESC")
    op.create_index("ix_entries_order", "entries", ["leaderboard", order, "submitted"])


def _read(query: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _insert(table: str, rows: list[Json]) -> None:
    if rows:
        op.get_bind().execute(sa.table(table, *map(sa.column, rows[0])).insert(), rows)


def _convert_players() -> None:
    closed_days = {day for (day,) in _read("SELECT day FROM closed_days")}
    batch = (
        f"SELECT id, seen, data FROM players WHERE id > :last ORDER BY id LIMIT {_PLAYERS_A_BATCH}"
    )
    saving = sa.text(
        "UPDATE players SET data = :data, seen = :seen, version = version + 1 WHERE id = :id"
    )
    last = ""
    while players := _read(batch, last=last):
        first, last = players[0].id, players[-1].id
        stored: dict[str, dict[str, bytes]] = defaultdict(dict)
        query = "SELECT player_id, id, data FROM old_games WHERE player_id BETWEEN :first AND :last"
        for player_id, game_id, data in _read(query, first=first, last=last):
            stored[player_id][game_id] = data
        rows: Rows = defaultdict(list)
        profiles = [_convert_player(one, stored[one.id], closed_days, rows) for one in players]
        op.get_bind().execute(saving, profiles)
        for table in ("games", "former_ids", "lines"):
            _insert(table, rows[table])


class _Line:
    """One line of an old game: what the old rules made of it, and the game that it becomes."""

    def __init__(self, game: Json, line: Json, closed_days: set[str]) -> None:
        self.game, self.line = game, line
        self.id, self.fork = line["id"], line.get("fork")
        self.kind = f"{game['size']}-{game['spawn']}"
        self.score, self.moves = line.get("score", 0), line.get("moves", 0)
        self.ahead, self.ended = line.get("ahead", 0), line["type"] == "ending"
        self.board = Board(base64.b64decode(line["powers"]))
        origin, goal = game["origin"], Rules(game["size"]).goal
        self.dealt, self.imported = origin["type"] == "dealt", origin["type"] == "imported"
        self.day = origin.get("day")

        # An ending had the facts of its own moment, but a join could still unrank it.
        facts = set(game.get("facts", ()))
        if self.ended:
            facts &= {*line.get("facts", ()), "second_attempt"}
        elif self.day in closed_days:
            facts.add("late")
        self.counted_for_best = self.dealt and facts <= {"undo"}
        self.practice = not self.dealt or "help" in facts
        marks = {_MARKS[fact] for fact in facts if fact in _MARKS}
        marks |= set() if self.dealt else {origin["type"]}
        self.marks = marks or ({"undo"} if self.fork else marks)
        # The first release did not note a won board, but making a tile scores its value.
        given = origin.get("opening") == "won_board" or self.score < goal
        self.won = self.board.top_tile >= goal and not given
        latest = line["chunk"].get("moves", "")[: self.moves % _CHUNK]
        text = f"{self.kind} {self.board.powers.hex()} {self.score} {self.moves} {latest}"
        self.likeness = blake2b(text.encode(), digest_size=6).hexdigest()
        self.earned = {
            "played": line["started"] + (0.001 if self.fork else 0),  # a fork had the same time
            "score": self.score,
            "tile": self.board.top_tile,
            "won": self.won,
            "finished": self.ended,
        }
        self.parent: _Line | None = None
        self.copies_earned: Json | None = None
        self.listed = False

    @property
    def first(self) -> "_Line":
        return self.parent.first if self.parent else self

    @property
    def retraces(self) -> bool:
        """Whether it has only stepped back along its parent's moves."""
        parent = self.parent
        shares_all = self.fork and parent and self.fork["chunk"] > parent.line["chunk"]["number"]
        return bool(self.ahead and shares_all)

    @property
    def own_moves(self) -> int:
        if self.imported or self.retraces:
            return 0
        moves: int = self.moves + self.ahead
        return max(1, moves - self.parent.moves) if self.parent else moves

    def document(self) -> Json:
        game, line, origin = self.game, self.line, self.game["origin"]
        opening = "seed" if origin.get("opening") == "seed" else "board"
        submission = line.get("submission")
        if submission:
            asked = f"{submission['key']} {submission['name']}".encode()
            request = blake2b(asked, digest_size=8).hexdigest() if submission["key"] else ""
            submission = {"time": submission["time"], "request": request}
        optional = {
            "day": self.day,
            "challenge": origin.get("challenge"),
            "standing": "practice" if self.practice else self.marks and "casual",
            "marks": sorted(self.marks),
            "own_moves": self.own_moves,
            "parent": self.parent and self.parent.id,
            "family": self.parent and self.first.id,
            "copies_earned": self.copies_earned,
            "listed": self.listed,
            "shared": bool(line.get("token")),
            "submission": submission,
            "score": self.score,
            "moves": self.moves,
            "ahead": self.ahead,
        }
        return {
            "id": self.id,
            **{name: game[name] for name in ("size", "spawn", "seed")},
            "origin": ("daily" if self.day else "server") if self.dealt else opening,
            **{name: line[name] for name in ("started", "powers", "chunk")},
            "earned": self.earned,
            **{name: value for name, value in optional.items() if value},
        }

    def row(self, player_id: str) -> Json:
        earned, document = _highest(self.earned, self.copies_earned), self.document()
        counts = not self.parent and self.own_moves > 0
        progress = not (self.parent or self.practice) and (earned["finished"] or earned["won"])
        leaderboard = f"daily-{self.day}" if self.day else self.kind
        unsubmitted = self.ended and not self.marks and "submission" not in document
        return {
            "id": self.id,
            "player_id": player_id,
            "kind": self.kind,
            "score": self.score,
            "likeness": self.likeness,
            "from_file": self.imported,
            "played": self.earned["played"] if self.listed else None,
            "progress": earned["played"] if progress else None,
            "leaderboard": leaderboard if unsubmitted else None,
            "day": None if self.parent or "second_attempt" in self.marks else self.day,
            "challenge": document.get("challenge", {}).get("token") if self.listed else None,
            "family": document.get("family"),
            "games": int(counts),
            "won": int(counts and earned["won"]),
            "own_won": int(counts and earned["won"] and not self.practice),
            "moves": self.own_moves,
            "data": msgspec.json.encode(document),
        }


def _highest(one: Json, other: Json | None) -> Json:
    return {name: max(value, other[name]) for name, value in one.items()} if other else one


def _lines_of(game: Json, closed_days: set[str]) -> list[_Line]:
    """Raises one of _UNREADABLE unless the rest of this module can rely on them."""
    lines = [_Line(game, line, closed_days) for line in (game["line"], *game.get("others", ()))]
    by_key = {one.line["key"]: one for one in lines}
    for one in lines:
        one.parent = by_key[one.fork["parent"]] if one.fork else None
    for one in lines:
        if one.id == game["id"]:
            one.listed = bool(one.moves or one.ahead)
        elif one.ended:  # a challenge's ending that was undone was kept for its result alone
            undone = any(other.parent is one for other in lines)
            one.listed = bool(
                one.line.get("token") or not (game["origin"].get("challenge") and undone)
            )
        else:
            one.listed = not (one.retraces and one.parent and one.parent.line.get("token"))
        one.document()
    return lines


def _convert_player(
    player: Any,
    stored: dict[str, bytes],
    closed_days: set[str],
    rows: Rows,
) -> Json:
    """Note the rows of a player's games, and give the values for their own."""
    (player_id, expires, data), games, old = player, {}, None
    try:
        if data is not None:
            old = msgspec.json.decode(data)
            games[old["game"]["id"]] = _lines_of(old["game"], closed_days)
    except _UNREADABLE:
        # With the old fields it would be taken for a newer release's. This is not.
        old, data = None, b"damaged " + (data or b"")
    for game_id in stored.keys() - games.keys():  # the game in play overrode its row
        try:
            games[game_id] = _lines_of(msgspec.json.decode(stored[game_id]), closed_days)
        except _UNREADABLE:
            nothing = dict.fromkeys(_FINDERS) | dict.fromkeys(("score", *_SUMMED), 0)
            row = {"id": game_id, "player_id": player_id, "kind": "", "likeness": ""} | nothing
            rows["games"].append(row | {"from_file": False, "data": b"damaged " + stored[game_id]})

    for game_id, lines in games.items():
        if len(lines) > 1 or lines[0].line["key"] != lines[0].id:
            _give_each_its_chunks(player_id, lines)
        former = {game_id, *lines[0].game.get("aliases", ())} - {one.id for one in lines}
        rows["former_ids"] += [{"id": one, "game_id": lines[0].first.id} for one in former]
    all_lines = [one for lines in games.values() for one in lines]
    _relate(all_lines)
    new_rows = [one.row(player_id) for one in all_lines]
    rows["games"] += new_rows
    rows["lines"] += [
        {"key": one.line["key"], "id": one.id, "token": one.line.get("token")}
        | {"played": None if one.practice else one.earned["played"]}
        for one in all_lines
        if one.ended
    ]
    if old:
        data = msgspec.json.encode(_profile(old, games, new_rows))
    is_idle = old and not (old.get("played") or old.get("lessons"))
    return {"id": player_id, "data": data, "seen": expires - (_KEPT_IF_IDLE if is_idle else _KEPT)}


def _relate(lines: list[_Line]) -> None:
    """What follows from a player's games together."""
    attempts: dict[str, _Line] = {}
    for one in sorted(lines, key=lambda one: one.line["started"]):
        # The first release did not mark the copy that an undo made, which is the later one.
        if one.day and not one.parent and "second_attempt" not in one.marks:
            earlier = attempts.setdefault(one.day, one)
            one.parent = earlier if earlier is not one and one.marks else None
    originals: dict[tuple[str, str], str] = {}
    for one in sorted(lines, key=lambda one: (one.imported, not one.line.get("token"), one.id)):
        # A join could bring a game together with its copy from a file, which was not shown.
        if one.listed:
            original = originals.setdefault((one.game["seed"], one.likeness), one.game["id"])
            one.listed = not one.imported or original == one.game["id"]
        if one.parent and one.own_moves and (one.first.practice or not one.practice):
            one.first.copies_earned = _highest(one.earned, one.first.copies_earned)


def _give_each_its_chunks(player_id: str, lines: list[_Line]) -> None:
    """Lines shared the chunks that they had in common, under keys that were not their ids."""
    held = {}
    for one in lines:
        key, latest = one.line["key"], one.line["chunk"]
        stored = _read("SELECT number, data FROM chunks WHERE game_id = :key", key=key)
        held[key] = dict(map(tuple, stored)) | {latest["number"]: msgspec.json.encode(latest)}
        op.get_bind().execute(sa.text("DELETE FROM chunks WHERE game_id = :key"), {"key": key})

    def chunks_of(line: _Line) -> Iterator[Json]:
        for number in range((line.moves + line.ahead) // _CHUNK + 1):
            holder = line
            while holder.fork and holder.parent and number < holder.fork["chunk"]:
                holder = holder.parent
            if data := held[holder.line["key"]].get(number):
                yield {"game_id": line.id, "number": number, "player_id": player_id, "data": data}

    for one in lines:
        _insert("chunks", list(chunks_of(one)))


def _profile(old: Json, games: dict[str, list[_Line]], rows: list[Json]) -> Json:
    all_lines = [one for lines in games.values() for one in lines]
    best = {}
    for kind in old.get("best", {}).keys() | old.get("best_tile", {}).keys():
        counted = [one for one in all_lines if one.kind == kind and one.counted_for_best]
        score = old.get("best", {}).get(kind, 0)
        # The first release kept no best tile. Its games tell it.
        tiles = [one.board.top_tile for one in counted if one.moves]
        best[kind] = {
            "score": score,
            "tile": old.get("best_tile", {}).get(kind) or max(tiles, default=0),
            "game_id": next((one.id for one in counted if one.score == score and one.listed), None),
        }
    offered = old.get("best_abandoned") or old.get("previous")
    receipt = old.get("receipt")
    if receipt:
        receipt["idempotency_key"] = receipt.pop("key")
    optional = {
        "best": best,
        "offered": offered and offered["score"] and offered,
        "dropped": _dropped(old.get("dropped", {}), games, rows),
        "receipt": receipt,
        **{name: old.get(name) for name in ("last_move", "streak", "lessons")},
    }
    in_play = games[old["game"]["id"]][0].document()
    return {"rev": old["rev"], "game": in_play} | {
        name: one for name, one in optional.items() if one
    }


def _dropped(dropped: Json, games: dict[str, list[_Line]], rows: list[Json]) -> Json:
    """What the old totals had beyond the new rows, so that no total falls."""
    before = dict.fromkeys(_SUMMED, 0)
    for game_id, lines in games.items():
        counted = next((one for one in lines if one.id == game_id), lines[0].first)
        if (lines[0].moves or lines[0].ahead) and not counted.imported:
            before["games"] += 1
            before["won"] += counted.won
            before["own_won"] += counted.won and any(one.won and not one.practice for one in lines)
            before["moves"] += counted.moves
    dropped["own_won"] = max(0, dropped.get("won", 0) - dropped.get("aided_wins", 0))
    missing = {
        name: dropped.get(name, 0) + max(0, before[name] - sum(row[name] for row in rows))
        for name in _SUMMED
    }
    return {name: amount for name, amount in missing.items() if amount}
