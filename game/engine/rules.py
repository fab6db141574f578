"""What a player chooses before a game: the board's size and the spawn rule."""

from dataclasses import dataclass
from enum import StrEnum
from numbers import Integral

from game.engine.errors import Malformed

SIZES = range(3, 9)


class Spawn(StrEnum):
    """How often a new tile is a 4 rather than a 2."""

    EVEN = "even"
    CLASSIC = "classic"


FOURS_IN_TEN = {Spawn.EVEN: 5, Spawn.CLASSIC: 1}


def spawn_rule(name: Spawn | str) -> Spawn:
    """Check a spawn rule that comes from outside."""
    try:
        return Spawn(name)
    except ValueError:
        raise Malformed(f"spawn must be even or classic, not {name!r}") from None


@dataclass(frozen=True, slots=True)
class Rules:
    size: int = 4
    spawn: Spawn = Spawn.EVEN

    def __post_init__(self) -> None:
        if not isinstance(self.size, int | Integral) or self.size not in SIZES:
            raise Malformed(f"size must be a whole number from 3 to 8, not {self.size!r}")
        object.__setattr__(self, "size", int(self.size))  # it may be one of NumPy's integers
        object.__setattr__(self, "spawn", spawn_rule(self.spawn))

    @property
    def goal(self) -> int:
        """The tile that wins."""
        return 256 if self.size == 3 else 2048
