"""The results as a table for people to read."""

from game.arena.results import Result


def table(results: list[Result]) -> str:
    headings = ["player", "mean score", "95% ±", *map(str, results[0].tile_rates), "ms/move"]
    rows = [headings, *map(_cells, results)]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def _cells(result: Result) -> list[str]:
    return [
        result.name,
        f"{result.mean_score:,.0f}",
        "-" if result.margin is None else f"{result.margin:,.0f}",
        *map(percent, result.tile_rates.values()),
        f"{result.ms_per_move:.3f}",
    ]


def percent(share: float) -> str:
    """Never rounds to 0% or 100% unless it is exactly that.

    >>> [percent(share) for share in (0, 0.001, 0.25, 0.999, 1)]
    ['0%', '<1%', '25%', '>99%', '100%']
    """
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
