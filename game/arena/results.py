"""What a player's games add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from game import Rules
from game.arena.playing import Played

#: Student's t for a 95% interval, as a series in 1 / (degrees of freedom): Fisher's expansion.
_T_SERIES = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
#: The series falls short for the fewest degrees of freedom.
_T_EXACT = {1: 12.706, 2: 4.303, 3: 3.182}


@dataclass(frozen=True)
class Result:
    """The fields are those of a player in the JSON output."""

    name: str
    mean_score: float
    margin: float | None  #: the 95% interval is the mean ± this; None after a single game
    tile_rates: dict[int, float]  #: the share of games that reached each large tile
    ms_per_move: float
    stopped: int  #: how many games the limit on moves cut short
    scores: list[int]


def summarise(games_by_player: dict[str, list[Played]], rules: Rules) -> list[Result]:
    best = max(one.game.board.top_tile for games in games_by_player.values() for one in games)
    tiles = [rules.goal // 8]
    while tiles[-1] < max(best, rules.goal):
        tiles.append(2 * tiles[-1])
    return [_result(name, played, tiles) for name, played in games_by_player.items()]


def _result(name: str, played: list[Played], tiles: list[int]) -> Result:
    games = [one.game for one in played]
    scores = [game.score for game in games]
    return Result(
        name=name,
        mean_score=fmean(scores),
        margin=margin(scores),
        tile_rates={tile: fmean(game.board.top_tile >= tile for game in games) for tile in tiles},
        ms_per_move=1000 * sum(one.seconds for one in played) / sum(game.moves for game in games),
        stopped=sum(not game.over for game in games),
        scores=scores,
    )


def margin(scores: Sequence[float]) -> float | None:
    """Half the width of the 95% interval of the mean."""
    freedom = len(scores) - 1
    if not freedom:
        return None
    t = _T_EXACT.get(freedom) or sum(term / freedom**n for n, term in enumerate(_T_SERIES))
    return t * stdev(scores) / sqrt(len(scores))
