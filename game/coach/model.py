"""A trained network: its file, and the value that it gives a board. No NumPy.

The file is a line of JSON, then the xz of the weights as 16-bit integers: every low byte,
then every high byte.
"""

import hashlib
import json
import lzma
import sys
import threading
from array import array
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from pathlib import Path
from struct import Struct

from game.coach.features import LEVELS, Tuples, index_parts, weight_count

FORMAT = 1
SHIPPED = Path(__file__).with_name("network.t48")
#: The pupils' networks, from the weakest pupil to the strongest. See pupils.py.
PUPIL_FILES = [SHIPPED.with_name(f"pupil{number}.t48") for number in (1, 2, 3)]

_AT_MOST_15 = bytes(min(power, 15) for power in range(256))

#: A board's powers after a slide -> the points still to come.
Evaluate = Callable[[bytes], float]


class BadModel(Exception):
    """The network's file is missing, damaged or of another format."""


class Model:
    def __init__(
        self, tuples: Tuples, unit: int, weights: "array[int]", levels: int = LEVELS
    ) -> None:
        self.tuples = tuples
        self.levels = levels
        self.unit = unit  #: the points that a weight of 1 stands for
        self.weights = weights
        self.evaluate = self._evaluator()

    def _evaluator(self) -> Evaluate:
        # All of a board's indices are summed at once, side by side in one long integer.
        indices = Struct(f"<{8 * len(self.tuples)}I")
        t0, t1, t2, t3, t4, t5, t6, t7 = (
            {
                content % 16 + content // 16 * 256: int.from_bytes(indices.pack(*shares), "little")
                for content, shares in enumerate(pair)
            }
            for pair in index_parts(self.tuples, self.levels)
        )
        pairs, unpack, size = Struct("<8H").unpack, indices.unpack, indices.size
        weights, unit = self.weights, self.unit

        def evaluate(powers: bytes) -> float:
            a, b, c, d, e, f, g, h = pairs(powers.translate(_AT_MOST_15))
            packed = t0[a] + t1[b] + t2[c] + t3[d] + t4[e] + t5[f] + t6[g] + t7[h]
            picked: tuple[int, ...] = itemgetter(*unpack(packed.to_bytes(size, "little")))(weights)
            return unit * sum(picked)

        return evaluate

    def save(self, path: Path, **notes: int) -> None:
        raw = self.weights.tobytes()
        low, high = (raw[::2], raw[1::2]) if sys.byteorder == "little" else (raw[1::2], raw[::2])
        filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 22, "pb": 0}]
        body = lzma.compress(low + high, filters=filters)
        head = {"format": FORMAT, "tuples": self.tuples, "unit": self.unit, **notes}
        if self.levels != LEVELS:
            head["levels"] = self.levels
        digest = _digest(self.tuples, self.unit, body)
        path.write_bytes(json.dumps(head | {"sha256": digest}).encode() + b"\n" + body)

    @classmethod
    def load(cls, path: Path) -> "Model":
        try:
            line, _, body = path.read_bytes().partition(b"\n")
            head = json.loads(line)
            if head["format"] != FORMAT:
                raise ValueError(f"it has format {head['format']}, not {FORMAT}")
            if head["sha256"] != _digest(head["tuples"], head["unit"], body):
                raise ValueError("its checksum is wrong")
            levels = head.get("levels", LEVELS)
            weights = _unpack(body, weight_count(head["tuples"], levels))
        except (OSError, ValueError, LookupError, TypeError, lzma.LZMAError) as error:
            raise BadModel(f"cannot load the coach's network from {path}: {error}") from None
        return cls(head["tuples"], head["unit"], weights, levels)


def _digest(tuples: Tuples, unit: int, body: bytes) -> str:
    return hashlib.sha256(json.dumps([tuples, unit]).encode() + body).hexdigest()


def _unpack(body: bytes, count: int) -> "array[int]":
    """Piece by piece, so that loading needs little more memory than the weights themselves."""
    weights = array("h", [0]) * count
    stream = lzma.LZMADecompressor()
    with memoryview(weights) as view, view.cast("B") as raw:
        for plane in (0, 1) if sys.byteorder == "little" else (1, 0):
            for first in range(0, count, 1 << 18):
                stop = min(first + (1 << 18), count)
                raw[2 * first + plane : 2 * stop : 2] = stream.decompress(body, stop - first)
                body = b""
    return weights


_loading = threading.Lock()


@cache
def _load_once(path: Path) -> Model:
    return Model.load(path)


def shipped() -> Model:
    """The network that comes with the package, loaded on first use."""
    with _loading:
        return _load_once(SHIPPED)


def pupils() -> list[Model]:
    with _loading:
        return [_load_once(path) for path in PUPIL_FILES]
