"""The JSON of the game in play, which most routes answer with."""

from datetime import date
from typing import Any

import msgspec
from flask import Response
from msgspec import Struct

from game import Direction, Spawn, Step
from game.engine.slide import Pairs, slide_powers
from game.play import daily, policy, starting
from game.play.moving import Played
from game.play.verifying import Verifying
from game.store.documents import Challenge, Origin, Previous, Progress, SavedGame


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


def state_fields(progress: Progress) -> dict[str, Any]:
    game = progress.game
    position, unranked_because = game.position, policy.unranked_because(game)
    slides = [slide_powers(game.powers, direction) for direction in _DIRECTIONS]
    return {
        "id": game.id,
        "game_id": game.continues if game.copy_of_shared else game.id,
        "rev": progress.rev,
        "rules": rules_of(game),
        "board": position.board.rows,
        "score": game.score,
        "best": progress.best.get(game.kind, 0),
        "best_tile": progress.best_tile.get(game.kind, 0),
        "moves": game.moves,
        "won": position.won,
        "over": not any(slides),
        "ranked": unranked_because is None,
        "unranked_because": unranked_because,
        "counts_for_best": policy.counts_for_best(game),
        "reviewable": policy.reviewable(game),
        "submittable": policy.submittable(game),
        "origin": game.origin,
        "daily": game.day,
        "daily_unplayed": daily.unplayed(progress),
        "continues": game.continues or None,
        "challenge": game.challenge,
        "hinted": game.hinted,
        "can_undo": game.moves > 0,
        "can_redo": game.ahead > 0,
        "previous": progress.previous,
        "worth_restoring": starting.worth_restoring(progress),
        "next": Next(*[slide and Slide(*slide[1:]) for slide in slides]),
    }


def state(progress: Progress) -> State:
    return State(**state_fields(progress))


def moved(played: Played) -> Moved:
    steps = [move_of(step) for step in played.steps]
    return Moved(**state_fields(played.progress), moved=bool(steps), steps=steps)


def undone(played: Played) -> Undone:
    return Undone(**state_fields(played.progress), undone=move_of(played.steps[0]))


def checking(verifying: Verifying) -> Response:
    return as_json(Checking(round(verifying.fraction_done, 3)), 202)


def as_json(answer: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer), status, content_type="application/json")
