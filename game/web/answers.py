"""The JSON of a game: the state of the one in play, and a summary for lists."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Response
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from game import Board, Direction, Rules, Spawn, Step
from game.engine.slide import Pairs, slide_powers
from game.play import policy
from game.play.moving import Played
from game.store.documents.game import Challenge, Origin, SavedGame, Standing, Unranked
from game.store.documents.profile import Best, Offered, Profile


class GameRules(Struct):
    size: int
    spawn: Spawn
    goal: int


class Slide(Struct):
    slides: Pairs
    merges: Pairs
    gained: int


class Move(Slide):
    dir: Direction
    spawn: tuple[int, int]


class Next(Struct):
    left: Slide | None
    right: Slide | None
    up: Slide | None
    down: Slide | None


class _Game(Struct, kw_only=True):
    id: str
    game_id: str  #: of the first game in its family
    rules: GameRules
    origin: Origin
    challenge: Challenge | None
    continues: str | None  #: the game that it is a copy of
    board: list[list[int]]
    score: int
    moves: int
    over: bool
    standing: Standing
    ranked: bool
    unranked_because: Unranked | None
    counts_for_best: bool
    reviewable: bool
    submittable: bool
    seconds: float | None
    splits: dict[int, float] | None


class State(_Game, kw_only=True):
    rev: int
    best: int
    best_tile: int
    won: bool
    daily: date | None
    hinted: bool
    can_undo: bool
    can_redo: bool
    worth_restoring: Offered | None
    next: Next


class GameEarned(Struct, kw_only=True):
    """The most that it has reached, whatever was undone since."""

    score: int
    top_tile: int
    won: bool
    finished: bool
    moves: int  #: all that were made in it


class Summary(_Game, kw_only=True):
    started: datetime
    played: datetime
    imported: bool
    daily: date | None
    top_tile: int
    won: bool
    earned: GameEarned
    counts_for_progress: bool
    shared: bool
    submitted: bool


class Begun(State, kw_only=True):
    #: Of a request with `tiles` or `from`. After a late repeat it may not be the game in play.
    landed_in: str | UnsetType = UNSET


class Moved(Begun, kw_only=True):
    moved: bool
    steps: list[Move]


class Undone(State, kw_only=True):
    undone: Move


_DIRECTIONS = tuple(Direction)


def rules_of(rules: Rules) -> GameRules:
    return GameRules(rules.size, rules.spawn, rules.goal)


def move_of(step: Step) -> Move:
    return Move(step.slides, step.merges, step.gained, step.direction, step.spawn)


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


def next_of(board: Board) -> Next:
    powers = board.powers
    slides = [slide_powers(powers, direction) for direction in _DIRECTIONS]
    return Next(*[slide and Slide(*slide[1:]) for slide in slides])


def _common(game: SavedGame) -> _Game:
    board, standing = Board(game.powers), policy.as_of_now(game).standing
    return _Game(
        id=game.id,
        game_id=game.family or game.id,
        rules=rules_of(game.rules),
        origin=game.origin,
        challenge=game.challenge,
        continues=game.parent,
        board=board.rows,
        score=game.score,
        moves=game.moves,
        over=board.stuck,
        standing=standing,
        ranked=standing is Standing.RANKED,
        unranked_because=policy.unranked_because(game),
        counts_for_best=standing is not Standing.PRACTICE,
        reviewable=policy.reviewable(game),
        submittable=policy.submittable(game),
        seconds=game.seconds,
        splits=game.splits,
    )


def state(profile: Profile) -> State:
    game = profile.game
    position, best = game.position, profile.best.get(game.kind) or Best()
    return State(
        **asdict(_common(game)),
        rev=profile.rev,
        best=best.score,
        best_tile=best.tile,
        won=position.won,
        daily=game.day,
        hinted=Unranked.COACH in game.marks,
        can_undo=game.moves > 0,
        can_redo=game.ahead > 0,
        worth_restoring=profile.offered,
        next=next_of(position.board),
    )


def summary(game: SavedGame) -> Summary:
    earned, is_second = game.earned, game.parent or Unranked.SECOND_ATTEMPT in game.marks
    return Summary(
        **asdict(_common(game)),
        started=moment(game.started),
        played=moment(earned.played),
        imported=game.imported,
        daily=None if is_second else game.day,
        top_tile=game.position.board.top_tile,
        won=earned.won,
        earned=GameEarned(
            score=earned.score,
            top_tile=earned.tile,
            won=earned.won,
            finished=earned.finished,
            moves=game.own_moves,
        ),
        counts_for_progress=game.counts_for_progress,
        shared=game.shared,
        submitted=game.submission is not None,
    )


def begun(profile: Profile, landed_in: str | None = None) -> Begun:
    return Begun(**asdict(state(profile)), landed_in=landed_in or UNSET)


def moved(played: Played) -> Moved:
    steps = [move_of(step) for step in played.steps]
    fields, landed_in = asdict(state(played.profile)), played.landed_in or UNSET
    return Moved(**fields, moved=bool(steps), steps=steps, landed_in=landed_in)


def undone(played: Played) -> Undone:
    return Undone(**asdict(state(played.profile)), undone=move_of(played.steps[0]))


class _Json(Response):
    def get_wsgi_response(
        self, environ: WSGIEnvironment
    ) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        """Werkzeug's own serves redirects and streams too, at a twentieth of a move's cost."""
        body = [] if environ["REQUEST_METHOD"] == "HEAD" else [self.get_data()]
        return body, self.status, self.headers.to_wsgi_list()


def as_json(answer: object, status: int = 200) -> Response:
    return _Json(msgspec.json.encode(answer), status, content_type="application/json")
