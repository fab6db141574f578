"""Practice on a player's own mistakes. It never touches their games, revision or totals."""

import secrets
import time
from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Board, Direction, Spawn, slow
from game.coach import ideas, teaching
from game.coach.habits import Habit
from game.coach.review import Review
from game.coach.winning import soonest_wins
from game.engine.symmetry import symmetries
from game.play import calendar
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotFound
from game.play.learning import analysis
from game.play.learning.progress import focus_of
from game.store import learning
from game.store.learning import Puzzle

MOST_PUZZLES = 100
MOST_A_DAY = 5
#: Minutes ahead of UTC, from the westernmost time zone to the easternmost.
UTC_OFFSETS = range(-12 * 60, 14 * 60 + 1)
#: The days until a puzzle comes back, after 0, 1 and 2 right answers in a row. Then it retires.
_DAYS_UNTIL_NEXT = (1, 3, 7)


class Showing(NamedTuple):
    """A puzzle as it lies on one occasion.

    Each occasion has an id of its own, so that an answer which is repeated, however late, is
    judged on the board that the player saw and counts only once.
    """

    id: str
    board: Board
    spawn: Spawn
    habit: Habit | None
    missed: bool  #: at its last showing


class Practice(NamedTuple):
    answered: int  #: today
    due: int  #: how many more are on offer today
    total: int  #: not counting those that have retired
    next: Showing | None


class Answered(NamedTuple):
    board: Board
    verdict: teaching.Verdict
    due: int


def local_date(utc_offset: int) -> date:
    """Today, for a player whose clock is so many minutes ahead of UTC."""
    return datetime.fromtimestamp(calendar.now(), timezone(timedelta(minutes=utc_offset))).date()


def practice(caller: Caller, today: date) -> Practice:
    """Missed ones come first, then those of the player's focus, then the longest overdue."""
    draft = caller.draft()
    kept = load(draft)
    answered, left = _answered(kept, today), _left(kept, today)
    total = sum(puzzle.due is not None for puzzle in kept)
    if not left:
        return Practice(answered, 0, total, None)
    focus = focus_of(draft)

    def urgency(one: Puzzle) -> tuple[bool, bool, date | None, int, str]:
        return not one.missed, not one.habit or one.habit != focus, one.due, -one.cost, one.id

    first = min((puzzle for puzzle in kept if _is_due(puzzle, today)), key=urgency)
    return Practice(answered, left, total, _showing(first, first.answers))


def answer(caller: Caller, showing_id: str, played: Direction, today: date) -> Answered:
    """Judge a move. Only the first answer to a showing decides when the puzzle comes back."""
    puzzle, number = _find(load(caller.draft()), showing_id, today)
    shown = _showing(puzzle, number)
    verdict = slow.run(analysis.judge, shown.board, shown.spawn, played, shown.habit)
    due = caller.change(lambda draft: _note_answer(draft, showing_id, today, right=verdict.right))
    return Answered(shown.board, verdict, due)


def from_review(review: Review, spawn: Spawn) -> list[Puzzle]:
    """The puzzles in a review. This asks the coach, so it is slow."""
    habits, now = slow.run(_clear_ideas, review, spawn), time.time()
    return [
        Puzzle(
            id=secrets.token_hex(8),
            powers=Board.from_rows(mistake.board).powers,
            spawn=spawn,
            cost=mistake.cost,
            added=now,
            due=calendar.today(),
            habit=habit,
        )
        for mistake, habit in zip(review.mistakes, habits, strict=True)
        if habit
    ]


def _clear_ideas(review: Review, spawn: Spawn) -> list[Habit | None]:
    return [
        ideas.clear_idea(Board.from_rows(one.board), spawn, one.played, review.focus_shown_by(one))
        for one in review.mistakes
    ]


def add(draft: Draft, offered: Sequence[Puzzle]) -> None:
    """Keep those that the player does not have yet. Retired ones make room, then the oldest."""
    if not offered:
        return
    kept = load(draft)
    room = max(MOST_PUZZLES, len(kept))  # a join may have brought more together
    known = {_position(puzzle) for puzzle in kept}
    for puzzle in offered:
        if _position(puzzle) not in known:
            known.add(_position(puzzle))
            kept.append(puzzle)
            draft.writes.append(partial(learning.put_puzzle, draft.player.id, puzzle))
    # Those answered today, in any time zone, stay, since they are the day's count.
    earliest_today = local_date(UTC_OFFSETS[0])

    def worth(one: Puzzle) -> tuple[bool, bool, float, int]:
        return (one.last_answered or date.min) >= earliest_today, bool(one.due), one.added, one.cost

    kept.sort(key=worth)
    ids = [puzzle.id for puzzle in kept[-room:]]
    draft.writes.append(partial(learning.keep_only_puzzles, draft.player.id, ids))


def without_doubles(kept: Sequence[Puzzle]) -> list[Puzzle]:
    """Of those with one board, the first."""
    return list({_position(puzzle): puzzle for puzzle in reversed(kept)}.values())


def load(draft: Draft) -> list[Puzzle]:
    return learning.load_puzzles(draft.database, draft.player.id) if draft.player.game else []


def _position(puzzle: Puzzle) -> Board:
    """The same for a board however it is turned or mirrored."""
    return min(symmetries(Board(puzzle.powers)))


def _is_due(puzzle: Puzzle, today: date) -> bool:
    """A new one is due at once. Its date is that of UTC, which may be the player's tomorrow."""
    return puzzle.due is not None and (not puzzle.answers or puzzle.due <= today)


def _answered(kept: list[Puzzle], today: date) -> int:
    return sum(puzzle.last_answered == today for puzzle in kept)


def _left(kept: list[Puzzle], today: date) -> int:
    due = sum(_is_due(puzzle, today) for puzzle in kept)
    return max(0, min(due, MOST_A_DAY - _answered(kept, today)))


def _showing(puzzle: Puzzle, number: int) -> Showing:
    """Showing 0 is the board as it was played. Each later one lies differently from the last."""
    boards = symmetries(Board(puzzle.powers))
    board = boards[number % len(boards)]
    # A win is the answer wherever there is one, so a habit's name would point the wrong way.
    habit = Habit(puzzle.habit) if puzzle.habit and not soonest_wins(board) else None
    return Showing(f"{puzzle.id}-{number}", board, puzzle.spawn, habit, puzzle.missed)


def _find(kept: list[Puzzle], showing_id: str, today: date) -> tuple[Puzzle, int]:
    """The puzzle, and the number of its showing, which must be past or due."""
    puzzle_id, _, suffix = showing_id.partition("-")
    for puzzle in kept:
        if puzzle.id == puzzle_id:
            shown = puzzle.answers + _is_due(puzzle, today)
            if suffix in map(str, range(shown)):
                return puzzle, int(suffix)
    raise NotFound("You have no puzzle with this id.")


def _note_answer(draft: Draft, showing_id: str, today: date, *, right: bool) -> int:
    """Gives how many puzzles are left today."""
    kept = load(draft)
    puzzle, number = _find(kept, showing_id, today)
    if number < puzzle.answers:
        return _left(kept, today)
    solved = puzzle.solved + 1 if right else 0
    retires = solved >= len(_DAYS_UNTIL_NEXT)
    due = None if retires else today + timedelta(_DAYS_UNTIL_NEXT[solved])
    answered = replace(
        puzzle, answers=puzzle.answers + 1, solved=solved, due=due, last_answered=today
    )
    draft.writes.append(partial(learning.put_puzzle, draft.player.id, answered))
    return _left([answered if other is puzzle else other for other in kept], today)
