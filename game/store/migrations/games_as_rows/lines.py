"""From one line of an old game to a game of its own."""

from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec

from game import Board, Rules
from game.store.migrations.games_as_rows import old

Json = dict[str, Any]

CHUNK = 64
_MARKS = {"undo": "undo", "help": "coach", "late": "late", "second_attempt": "second_attempt"}
#: A fork took the time of the ending that it left, and is to be listed as the later one.
_FORK_SECONDS = 0.001


class Earned(NamedTuple):
    played: float
    score: int
    tile: int
    won: bool
    finished: bool

    def at_least(self, other: "Earned | None") -> "Earned":
        return Earned._make(map(max, self, other)) if other else self


class Line:
    """What the old rules made of a line, and the game that it becomes."""

    def __init__(self, game: old.Game, line: old.Line, closed_days: set[str]) -> None:
        self.game, self.old, self.id = game, line, line.id
        self.kind, self.day = f"{game.size}-{game.spawn}", game.origin.day
        self.ended = line.type == "ending"
        self.dealt, self.imported = game.origin.type == "dealt", game.origin.type == "imported"

        facts = self._facts(closed_days)
        self.counted_for_best = self.dealt and facts <= {"undo"}
        self.practice = not self.dealt or "help" in facts  # it may have been the coach's play
        self.marks = {_MARKS[fact] for fact in facts & _MARKS.keys()}
        if not self.dealt:
            self.marks.add(game.origin.type)
        if line.fork and not self.marks:
            self.marks.add("undo")

        tile, goal = Board(line.powers).top_tile, Rules(game.size).goal
        # The first release did not note a won board, but making a tile scores its value.
        won = tile >= goal and line.score >= goal and game.origin.opening != "won_board"
        played = line.started + (_FORK_SECONDS if line.fork else 0)
        self.earned = Earned(played, line.score, tile, won, self.ended)

        latest = line.chunk.moves[: line.moves % CHUNK]
        text = f"{self.kind} {line.powers.hex()} {line.score} {line.moves} {latest}"
        self.likeness = blake2b(text.encode(), digest_size=6).hexdigest()

        # These follow from other lines.
        self.parent: Line | None = None
        self.copies_earned: Earned | None = None
        self.listed = False

    def _facts(self, closed_days: set[str]) -> frozenset[str]:
        """An ending had the facts of its own moment, but a join could still unrank it."""
        if self.ended:
            return self.game.facts & {*self.old.facts, "second_attempt"}
        return self.game.facts | {"late"} if self.day in closed_days else self.game.facts

    @property
    def first(self) -> "Line":
        return self.parent.first if self.parent else self

    @property
    def retraces(self) -> bool:
        """Whether it has only stepped back along its parent's moves."""
        fork, parent = self.old.fork, self.parent
        return bool(self.old.ahead and fork and parent and fork.chunk > parent.old.chunk.number)

    @property
    def own_moves(self) -> int:
        if self.imported or self.retraces:
            return 0
        moves = self.old.moves + self.old.ahead
        return max(1, moves - self.parent.old.moves) if self.parent else moves

    @property
    def origin(self) -> str:
        if self.dealt:
            return "daily" if self.day else "server"
        return "seed" if self.game.origin.opening == "seed" else "board"

    def document(self) -> Json:
        game, line = self.game, self.old
        return {
            "id": self.id,
            "size": game.size,
            "spawn": game.spawn,
            "seed": game.seed,
            "origin": self.origin,
            "started": line.started,
            "earned": self.earned._asdict(),
            "powers": line.powers,
            "chunk": line.chunk,
        } | those_set(
            day=self.day,
            challenge=game.origin.challenge,
            standing="practice" if self.practice else self.marks and "casual",
            marks=sorted(self.marks),
            own_moves=self.own_moves,
            parent=self.parent and self.parent.id,
            family=self.parent and self.first.id,
            copies_earned=self.copies_earned and self.copies_earned._asdict(),
            listed=self.listed,
            shared=bool(line.token),
            submission=line.submission and _submission(line.submission),
            score=line.score,
            moves=line.moves,
            ahead=line.ahead,
        )

    def row(self, player_id: str) -> Json:
        earned, challenge = self.earned.at_least(self.copies_earned), self.game.origin.challenge
        counts = not self.parent and self.own_moves > 0
        progress = not (self.parent or self.practice) and (earned.finished or earned.won)
        leaderboard = f"daily-{self.day}" if self.day else self.kind
        unsubmitted = self.ended and not self.marks and not self.old.submission
        return {
            "id": self.id,
            "player_id": player_id,
            "kind": self.kind,
            "score": self.old.score,
            "likeness": self.likeness,
            "from_file": self.imported and not (self.old.token or self.parent),
            "played": self.earned.played if self.listed else None,
            "progress": earned.played if progress else None,
            "leaderboard": leaderboard if unsubmitted else None,
            "day": None if self.parent or "second_attempt" in self.marks else self.day,
            "challenge": challenge.token if challenge and self.listed else None,
            "family": self.first.id if self.parent else None,
            "games": int(counts),
            "won": int(counts and earned.won),
            "own_won": int(counts and earned.won and not self.practice),
            "moves": self.own_moves,
            "data": msgspec.json.encode(self.document()),
        }


def those_set(**fields: object) -> Json:
    """A field at its default is not stored."""
    return {name: value for name, value in fields.items() if value}


def _submission(submission: old.Submission) -> Json:
    asked = f"{submission.key} {submission.name}".encode()
    request = blake2b(asked, digest_size=8).hexdigest() if submission.key else ""
    return {"time": submission.time, "request": request}


def lines_of(game: old.Game, closed_days: set[str]) -> list[Line]:
    """Raises one of old.UNREADABLE unless the rest of the upgrade can rely on them."""
    lines = [Line(game, line, closed_days) for line in (game.line, *game.others)]
    by_key = {one.old.key: one for one in lines}
    for one in lines:
        one.parent = by_key[one.old.fork.parent] if one.old.fork else None
    for one in lines:
        if one is one.first or one.id == game.id:
            one.listed = bool(one.old.moves or one.old.ahead)
        else:
            one.listed = not (one.retraces and one.parent and one.parent.old.token)
    return lines


def relate(lines: list[Line]) -> None:
    """Settle what follows from all of a player's games together."""
    _find_unmarked_copies(lines)
    _hide_repeated_imports(lines)
    for one in lines:
        if one.parent and one.own_moves and (one.first.practice or not one.practice):
            one.first.copies_earned = one.earned.at_least(one.first.copies_earned)


def _find_unmarked_copies(lines: list[Line]) -> None:
    """The first release did not mark the copy that an undo made of a daily game."""
    attempts: dict[str, Line] = {}
    for one in sorted(lines, key=lambda one: one.old.started):
        if one.day and not one.parent and "second_attempt" not in one.marks:
            earlier = attempts.setdefault(one.day, one)
            one.parent = earlier if earlier is not one and one.marks else None


def _hide_repeated_imports(lines: list[Line]) -> None:
    """A join could bring a game together with its copy from a file, which was not shown."""
    originals: dict[tuple[str, str], str] = {}
    # Nor was a challenge's ending that had been undone, so it hid no other game.
    undone = {one.parent for one in lines if one.game.origin.challenge}
    for one in sorted(lines, key=lambda one: (one.imported, not one.old.token, one.old.key)):
        if one.listed and (one.old.token or one not in undone):
            original = originals.setdefault((one.game.seed, one.likeness), one.game.id)
            one.listed = not one.imported or original == one.game.id
