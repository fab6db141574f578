"""The page's own rules agree with the engine."""

import json
import random
import subprocess
from pathlib import Path

import msgspec
import pytest

from game import Board, Direction, Position, Rules
from game.engine.slide import slide_powers

pytestmark = pytest.mark.services  # Node

POSITIONS = 100_000
VALUES = [0, *(2**power for power in range(1, 18))]


def random_powers(chance):
    """From nearly empty to full, with few kinds of tile for merges or many for dead ends."""
    size = chance.choices(range(3, 9), [6, 12, 3, 1, 1, 1])[0]
    lowest, kinds = chance.randint(1, 9), chance.randint(1, 8)
    powers = [0] * chance.choice([0, 1, 4, 16]) + list(range(lowest, lowest + kinds))
    return bytes([lowest, *chance.choices(powers, k=size * size - 1)][:: chance.choice([1, -1])])


def by_the_engine(powers):
    board = Board(powers)
    position = Position(Rules(board.size), "", board)
    slides = [slide_powers(powers, direction) for direction in Direction]
    written = [one and [[VALUES[power] for power in one[0]], *one[1:]] for one in slides]
    return msgspec.json.encode([position.over, position.won, written])


def test_page_slides_wins_and_ends_as_the_engine_does():
    chance = random.Random(2048)
    boards = [random_powers(chance) for _ in range(POSITIONS)]
    cells = json.dumps([[VALUES[power] for power in powers] for powers in boards]).encode()
    script = Path(__file__).with_name("slide_all.js")
    answers = subprocess.check_output(["node", script], input=cells).splitlines()
    for powers, answer in zip(boards, answers, strict=True):
        assert answer == by_the_engine(powers), Board(powers).rows
    endings = {tuple(answer.split(b",")[:2]) for answer in answers}
    assert len(endings) == 4  # over or not, and won or not
