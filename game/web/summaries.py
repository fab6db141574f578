"""The JSON of a game in a list."""

from datetime import UTC, date, datetime

from msgspec import Struct

from game.play import policy
from game.store.documents import Challenge, Origin, SavedGame
from game.web.answers import GameRules, rules_of


class Summary(Struct, kw_only=True):
    id: str
    started: datetime
    rules: GameRules
    origin: Origin
    imported: bool
    daily: date | None
    challenge: Challenge | None
    continues: str | None
    score: int
    top_tile: int
    moves: int
    won: bool
    over: bool
    ranked: bool
    unranked_because: policy.Unranked | None
    counts_for_best: bool
    counts_for_progress: bool
    reviewable: bool
    shared: bool
    submitted: bool
    submittable: bool


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


def summary(game: SavedGame) -> Summary:
    position = game.position
    return Summary(
        id=game.id,
        started=moment(game.started),
        rules=rules_of(game),
        origin=game.origin,
        imported=game.imported,
        daily=policy.attempted_day(game),
        challenge=game.challenge,
        continues=game.continues or None,
        score=game.score,
        top_tile=position.board.top_tile,
        moves=game.moves,
        won=policy.won(game),
        over=position.over,
        ranked=policy.ranked(game),
        unranked_because=policy.unranked_because(game),
        counts_for_best=policy.counts_for_best(game),
        counts_for_progress=policy.counts_for_progress(game),
        reviewable=policy.reviewable(game),
        shared=bool(game.token),
        submitted=bool(game.submission),
        submittable=policy.submittable(game),
    )
