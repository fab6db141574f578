"""Bringing a board with large tiles within the network's experience.

What makes a board hard is which tiles can meet, not how large they are. So where a value is
missing, every tile above it can be halved, and the same moves stay possible and good. The method
is "tile downgrading": Guei, Chen and Wu, arXiv 2111.11090.
"""

#: 4096. Halving from lower down made play worse.
FAMILIAR_POWER = 12


def downgraded(powers: bytes) -> bytes:
    """
    >>> list(downgraded(bytes([14, 13, 12, 10, 1, 0])))
    [12, 11, 10, 9, 1, 0]
    """
    while (top := max(powers)) > FAMILIAR_POWER:
        missing = next((power for power in range(top, 0, -1) if power not in powers), None)
        if missing is None:
            break
        powers = bytes(power - (power > missing) for power in powers)
    return powers
