"""Bringing a board with large tiles within the network's experience.

What makes a board hard is which tiles can meet, not how large they are. So where a value is
missing, every tile above it can be halved, and the same moves stay possible and good. The method
is "tile downgrading": Guei, Chen and Wu, arXiv 2111.11090.
"""

#: 4096. Halving from lower down made play worse.
FAMILIAR_POWER = 12


def downgraded(powers: bytes, most: int = FAMILIAR_POWER) -> bytes:
    """Halve tiles until the top one has at most this power, or no value is missing.

    >>> list(downgraded(bytes([14, 13, 12, 10, 1, 0])))
    [12, 11, 10, 9, 1, 0]
    """
    while (top := max(powers)) > most:
        missing = next((power for power in range(top, 0, -1) if power not in powers), None)
        if missing is None:
            break
        powers = bytes(power - (power > missing) for power in powers)
    return powers


def views(powers: bytes) -> list[bytes]:
    """The board brought down to 4096, and to 8192 if that differs.

    The network errs differently on each, so the mean of the two plays better than either.
    """
    first, second = downgraded(powers), downgraded(powers, FAMILIAR_POWER + 1)
    return [first] if first == second else [first, second]
