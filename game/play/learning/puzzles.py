"""Practice on a player's own mistakes. It never touches their games, revision or totals."""

import secrets
import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Board, Direction, Spawn
from game.coach import teaching
from game.coach.review import Review
from game.engine.symmetry import symmetries
from game.play import calendar
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.visit import Visit
from game.store import learning
from game.store.learning import Puzzle

MOST_PUZZLES = 100
#: The days until a puzzle comes back, after 0, 1 and 2 right answers in a row. Then it retires.
_DAYS_UNTIL_NEXT = (1, 3, 7)
#: The first coach's mistakes were not chosen for people.
_FIRST_TEACHING_COACH = 2


class Showing(NamedTuple):
    """A puzzle as it lies on one occasion.

    Each occasion has an id of its own, so that an answer which is repeated, however late, is
    judged on the board that the player saw and counts only once.
    """

    id: str
    board: Board
    spawn: Spawn


class Practice(NamedTuple):
    due: int
    total: int  #: not counting those that have retired
    next: Showing | None


class Answered(NamedTuple):
    board: Board
    verdict: teaching.Verdict
    due: int


def practice(visit: Visit) -> Practice:
    kept = load(visit.draft())
    due = _due(kept)
    first = min(due, key=lambda puzzle: (puzzle.due, -puzzle.cost, puzzle.id), default=None)
    total = sum(puzzle.due is not None for puzzle in kept)
    return Practice(len(due), total, _showing(first, first.answers) if first else None)


def answer(visit: Visit, showing_id: str, played: Direction) -> Answered:
    """Judge a move. Only the first answer to a showing decides when the puzzle comes back."""
    puzzle, number = _find(load(visit.draft()), showing_id)
    board = _showing(puzzle, number).board
    if not board.slide(played):
        raise NotPossible(f"Nothing moves {played} on this board. Choose another direction.")
    verdict = teaching.judge(board, puzzle.spawn, played)
    due = visit.change(lambda draft: _note_answer(draft, showing_id, right=verdict.right))
    return Answered(board, verdict, due)


def from_review(review: Review, spawn: Spawn) -> list[Puzzle]:
    """The puzzles in a review, once it is complete. This asks the coach, so it is slow."""
    if not review.done or review.coach < _FIRST_TEACHING_COACH:
        return []
    now, today = time.time(), calendar.today()
    return [
        Puzzle(
            id=secrets.token_hex(8),
            powers=board.powers,
            spawn=spawn,
            cost=mistake.cost,
            added=now,
            due=today,
        )
        for mistake in review.mistakes
        if not teaching.judge(board := Board.from_rows(mistake.board), spawn, mistake.played).right
    ]


def add(draft: Draft, offered: Sequence[Puzzle]) -> None:
    """Keep those that the player does not have yet. Retired ones make room, then the oldest."""
    if not offered:
        return
    kept = load(draft)
    known = {_position(puzzle) for puzzle in kept}
    for puzzle in offered:
        if _position(puzzle) not in known:
            known.add(_position(puzzle))
            kept.append(puzzle)
            draft.writes.append(partial(learning.put_puzzle, draft.player.id, puzzle))
    kept.sort(key=lambda puzzle: (puzzle.due is not None, puzzle.added, puzzle.cost))
    ids = [puzzle.id for puzzle in kept[-MOST_PUZZLES * draft.profile.quota :]]
    draft.writes.append(partial(learning.keep_only_puzzles, draft.player.id, ids))


def without_doubles(kept: Sequence[Puzzle]) -> list[Puzzle]:
    """Of those with one board, the first."""
    return list({_position(puzzle): puzzle for puzzle in reversed(kept)}.values())


def load(draft: Draft) -> list[Puzzle]:
    return learning.load_puzzles(draft.database, draft.player.id) if draft.player.game else []


def _position(puzzle: Puzzle) -> Board:
    """The same for a board however it is turned or mirrored."""
    return min(symmetries(Board(puzzle.powers)))


def _due(kept: list[Puzzle]) -> list[Puzzle]:
    today = calendar.today()
    return [puzzle for puzzle in kept if puzzle.due and puzzle.due <= today]


def _showing(puzzle: Puzzle, number: int) -> Showing:
    """Showing 0 is the board as it was played. Each later one lies differently from the last."""
    boards = symmetries(Board(puzzle.powers))
    return Showing(f"{puzzle.id}-{number}", boards[number % len(boards)], puzzle.spawn)


def _find(kept: list[Puzzle], showing_id: str) -> tuple[Puzzle, int]:
    """The puzzle, and the number of its showing, which must be past or due."""
    puzzle_id, _, suffix = showing_id.partition("-")
    for puzzle in kept:
        if puzzle.id == puzzle_id:
            shown = puzzle.answers + len(_due([puzzle]))
            if suffix in map(str, range(shown)):
                return puzzle, int(suffix)
    raise NotFound("You have no puzzle with this id.")


def _note_answer(draft: Draft, showing_id: str, *, right: bool) -> int:
    """Gives how many puzzles are still due."""
    kept = load(draft)
    puzzle, number = _find(kept, showing_id)
    if number < puzzle.answers:
        return len(_due(kept))
    solved = puzzle.solved + 1 if right else 0
    retires = solved >= len(_DAYS_UNTIL_NEXT)
    due = None if retires else calendar.today() + timedelta(_DAYS_UNTIL_NEXT[solved])
    answered = replace(puzzle, answers=puzzle.answers + 1, solved=solved, due=due)
    draft.writes.append(partial(learning.put_puzzle, draft.player.id, answered))
    return len(_due([other for other in kept if other is not puzzle]))
