"""The JSON of a game in a list."""

from datetime import UTC, date, datetime

from msgspec import Struct

from game.play import policy
from game.store.documents.game import Challenge, SavedGame
from game.web.answers import GameRules, Origin, continues, origin_of, rules_of


class Summary(Struct, kw_only=True):
    id: str
    game_id: str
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
    line, position, ending = game.line, game.position, game.ending
    return Summary(
        id=line.id,
        game_id=game.id,
        started=moment(line.started),
        rules=rules_of(game),
        origin=origin_of(game),
        imported=game.imported,
        daily=policy.attempted_day(game),
        challenge=game.challenge,
        continues=continues(game),
        score=line.score,
        top_tile=position.board.top_tile,
        moves=line.moves,
        won=policy.won(game),
        over=position.over,
        ranked=policy.ranked(game),
        unranked_because=policy.unranked_because(game),
        counts_for_best=policy.counts_for_best(game),
        counts_for_progress=policy.counts_for_progress(game),
        reviewable=policy.reviewable(game),
        shared=bool(ending and ending.token),
        submitted=bool(ending and ending.submission),
        submittable=policy.submittable(game),
    )
