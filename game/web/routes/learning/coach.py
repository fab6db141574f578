"""Hints and reviews."""

from msgspec import Struct
from msgspec.structs import asdict

from game import Board, Direction
from game.coach.habits import Habit
from game.coach.reasons import HABITS
from game.coach.review import Grade, Review
from game.play.learning import coaching, progress
from game.web import answers, current
from game.web.answers import State
from game.web.bodies import AtRev
from game.web.pages import visitors_words
from game.web.routes.learning.advice import Hint, Rows, hint_of, rows_after, sentence
from game.web.views import Routes

routes = Routes("coach")


class Hinted(State, kw_only=True):
    hint: Hint


class Mistake(Struct, kw_only=True):
    move: int
    board: Rows
    played: Direction
    better: Direction
    cost: int
    grade: Grade
    reason: str
    reason_kind: str
    habit_kind: Habit | None
    marked: list[int]
    after: dict[str, Rows | None]


class Focus(Struct, kw_only=True):
    kind: Habit
    #: For the corner: the moves after which the largest tile was in one, of all that it was 64 or
    #: more. For the others: the chances to keep the habit that were taken.
    kept: int
    chances: int
    share: float
    moment: Mistake


class GameReview(Struct, kw_only=True):
    #: A review is answered only when it is whole, so these two never differ, nor `judged` from
    #: `moves`.
    done: bool = True
    progress: float = 1.0
    coach: int
    moves: int
    judged: int
    accuracy: float | None
    chart: list[tuple[int, int]]
    mistakes: list[Mistake]
    #: The `move` of the mistake at which the game was lost, if one of the ending was to blame.
    turning_point: int | None
    focus: Focus | None
    habit: str | None


@routes.post("/hint", slow=True)
def hint(body: AtRev) -> Hinted:
    """The coach's move. The game leaves the leaderboards."""
    profile, suggestion = coaching.hint(current.caller(), body.idempotency)
    return Hinted(**asdict(answers.state(profile)), hint=hint_of(suggestion))


@routes.get("/games/<id>/review", slow=True)
def review(id: str) -> GameReview:
    """The review of a finished 4x4 game."""
    found, reasons = coaching.review(current.caller(), id)
    mistakes = [
        Mistake(
            **asdict(one),
            grade=found.grade(one),
            reason=sentence(reason),
            reason_kind=reason.kind,
            habit_kind=found.focus_shown_by(one) or HABITS.get(reason.kind),
            marked=reason.marked,
            after={
                name: rows_after(Board.from_rows(one.board), way)
                for name, way in (("played", one.played), ("better", one.better))
            },
        )
        for one, reason in zip(found.mistakes, reasons, strict=True)
    ]
    return GameReview(
        coach=found.coach,
        moves=found.moves,
        judged=found.moves,
        accuracy=found.accuracy,
        chart=found.chart,
        mistakes=mistakes,
        turning_point=found.turning_point,
        focus=_focus(found, mistakes),
        habit=found.focus and visitors_words()[f"habit.{found.focus}"],
    )


def _focus(review: Review, mistakes: list[Mistake]) -> Focus | None:
    if review.focus is None:
        return None
    count = review.tally.evidence(review.focus)
    return Focus(
        kind=review.focus,
        kept=count.kept,
        chances=count.chances,
        share=round(count.share, 3),
        moment=next(one for one in mistakes if one.move == review.moment),
    )


@routes.get("/habits")
def habits() -> progress.Habits:
    """How this player does in each habit, over their latest reviewed games."""
    return progress.of_habits(current.caller())
