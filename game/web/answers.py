"""The JSON of a game: the state of the one in play, and a summary for lists."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from enum import StrEnum
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Response
from msgspec import Struct
from msgspec.structs import asdict

from game import Board, Direction, Position, Spawn, Step
from game.engine.slide import Pairs, slide_powers
from game.play import daily, policy, starting
from game.play.moving import Played
from game.store.documents.game import Challenge, Dealt, Fact, Opening, SavedGame
from game.store.documents.profile import Previous, Profile


class Origin(StrEnum):
    """Who chose how a game begins."""

    SERVER = "server"
    SEED = "seed"
    BOARD = "board"
    DAILY = "daily"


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


class _Line(Struct, kw_only=True):
    id: str
    game_id: str
    rules: GameRules
    origin: Origin
    challenge: Challenge | None
    continues: str | None
    score: int
    moves: int
    over: bool
    ranked: bool
    unranked_because: policy.Unranked | None
    counts_for_best: bool
    reviewable: bool
    submittable: bool


class State(_Line, kw_only=True):
    rev: int
    board: list[list[int]]
    best: int
    best_tile: int
    won: bool
    daily: date | None
    daily_unplayed: bool
    hinted: bool
    can_undo: bool
    can_redo: bool
    previous: Previous | None
    worth_restoring: Previous | None
    next: Next


class Summary(_Line, kw_only=True):
    started: datetime
    imported: bool
    daily: date | None
    board: list[list[int]]
    top_tile: int
    won: bool
    counts_for_progress: bool
    shared: bool
    submitted: bool


class Moved(State, kw_only=True):
    moved: bool
    steps: list[Move]


class Undone(State, kw_only=True):
    undone: Move


_DIRECTIONS = tuple(Direction)


def rules_of(game: SavedGame) -> GameRules:
    return GameRules(game.size, game.spawn, game.rules.goal)


def move_of(step: Step) -> Move:
    return Move(step.slides, step.merges, step.gained, step.direction, step.spawn)


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


def next_of(board: Board) -> Next:
    powers = board.powers
    slides = [slide_powers(powers, direction) for direction in _DIRECTIONS]
    return Next(*[slide and Slide(*slide[1:]) for slide in slides])


def _origin(game: SavedGame) -> Origin:
    if isinstance(game.origin, Dealt):
        return Origin.DAILY if game.origin.day else Origin.SERVER
    return Origin.SEED if game.origin.opening is Opening.SEED else Origin.BOARD


def _line(game: SavedGame, position: Position) -> _Line:
    parent, unranked_because = game.parent, policy.unranked_because(game)
    return _Line(
        id=game.line.id,
        game_id=game.id,
        rules=rules_of(game),
        origin=_origin(game),
        challenge=game.challenge,
        continues=parent.line.id if parent and policy.listed(parent) else None,
        score=position.score,
        moves=position.moves,
        over=position.over,
        ranked=unranked_because is None,
        unranked_because=unranked_because,
        counts_for_best=policy.counts_for_best(game),
        reviewable=policy.reviewable(game),
        submittable=policy.submittable(game),
    )


def state(profile: Profile) -> State:
    game = profile.game
    position, kind = game.position, game.kind
    return State(
        **asdict(_line(game, position)),
        rev=profile.rev,
        board=position.board.rows,
        best=profile.best.get(kind, 0),
        best_tile=profile.best_tile.get(kind, 0),
        won=position.won,
        daily=game.day,
        daily_unplayed=daily.unplayed(profile),
        hinted=game.has(Fact.HELP),
        can_undo=position.moves > 0,
        can_redo=game.ahead > 0,
        previous=profile.previous,
        worth_restoring=starting.worth_restoring(profile),
        next=next_of(position.board),
    )


def summary(game: SavedGame) -> Summary:
    position, ending = game.position, game.ending
    return Summary(
        **asdict(_line(game, position)),
        started=moment(game.line.started),
        imported=game.imported,
        daily=policy.attempted_day(game),
        board=position.board.rows,
        top_tile=position.board.top_tile,
        won=policy.won(game),
        counts_for_progress=policy.counts_for_progress(game),
        shared=bool(ending and ending.token),
        submitted=bool(ending and ending.submission),
    )


def moved(played: Played) -> Moved:
    steps = [move_of(step) for step in played.steps]
    return Moved(**asdict(state(played.profile)), moved=bool(steps), steps=steps)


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
