"""The JSON of the game in play, which most routes answer with."""

from datetime import date
from enum import StrEnum

import msgspec
from flask import Response
from msgspec import Struct
from msgspec.structs import asdict

from game import Board, Direction, Spawn, Step
from game.engine.slide import Pairs, slide_powers
from game.play import daily, policy, starting
from game.play.moving import Played
from game.play.submitting import Verifying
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


class State(Struct, kw_only=True):
    id: str
    game_id: str
    rev: int
    rules: GameRules
    board: list[list[int]]
    score: int
    best: int
    best_tile: int
    moves: int
    won: bool
    over: bool
    ranked: bool
    unranked_because: policy.Unranked | None
    counts_for_best: bool
    reviewable: bool
    submittable: bool
    origin: Origin
    daily: date | None
    daily_unplayed: bool
    continues: str | None
    challenge: Challenge | None
    hinted: bool
    can_undo: bool
    can_redo: bool
    previous: Previous | None
    worth_restoring: Previous | None
    next: Next


class Moved(State, kw_only=True):
    moved: bool
    steps: list[Move]


class Undone(State, kw_only=True):
    undone: Move


class Checking(Struct):
    progress: float


_DIRECTIONS = tuple(Direction)


def rules_of(game: SavedGame) -> GameRules:
    return GameRules(game.size, game.spawn, game.rules.goal)


def move_of(step: Step) -> Move:
    return Move(step.slides, step.merges, step.gained, step.direction, step.spawn)


def origin_of(game: SavedGame) -> Origin:
    if isinstance(game.origin, Dealt):
        return Origin.DAILY if game.origin.day else Origin.SERVER
    return Origin.SEED if game.origin.opening is Opening.SEED else Origin.BOARD


def continues(game: SavedGame) -> str | None:
    """The id of the ending that this line was undone from, if the player is shown that."""
    parent = game.parent
    return parent.line.id if parent and policy.listed(parent) else None


def next_of(board: Board) -> Next:
    slides = [slide_powers(board.powers, direction) for direction in _DIRECTIONS]
    return Next(*[slide and Slide(*slide[1:]) for slide in slides])


def state(profile: Profile) -> State:
    game = profile.game
    line, position, kind = game.line, game.position, game.kind
    unranked_because = policy.unranked_because(game)
    return State(
        id=line.id,
        game_id=game.id,
        rev=profile.rev,
        rules=rules_of(game),
        board=position.board.rows,
        score=line.score,
        best=profile.best.get(kind, 0),
        best_tile=profile.best_tile.get(kind, 0),
        moves=line.moves,
        won=position.won,
        over=position.over,
        ranked=unranked_because is None,
        unranked_because=unranked_because,
        counts_for_best=policy.counts_for_best(game),
        reviewable=policy.reviewable(game),
        submittable=policy.submittable(game),
        origin=origin_of(game),
        daily=game.day,
        daily_unplayed=daily.unplayed(profile),
        continues=continues(game),
        challenge=game.challenge,
        hinted=game.has(Fact.HELP),
        can_undo=line.moves > 0,
        can_redo=game.ahead > 0,
        previous=profile.previous,
        worth_restoring=starting.worth_restoring(profile),
        next=next_of(position.board),
    )


def moved(played: Played) -> Moved:
    steps = [move_of(step) for step in played.steps]
    return Moved(**asdict(state(played.profile)), moved=bool(steps), steps=steps)


def undone(played: Played) -> Undone:
    return Undone(**asdict(state(played.profile)), undone=move_of(played.steps[0]))


def checking(verifying: Verifying) -> Response:
    return as_json(Checking(round(verifying.fraction_done, 3)), 202)


def as_json(answer: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer), status, content_type="application/json")
