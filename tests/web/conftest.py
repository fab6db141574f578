import pickle

import pytest

from game.play import slow_reading
from game.play.learning import coaching

#: Pickled, so that no test can change another's.
_REVIEWS = {}


@pytest.fixture
def remembered_reviews(monkeypatch):
    """A review takes a second, so a game that an earlier test played gets the same one."""
    run = slow_reading.run

    def recall(caller, job, *arguments, **options):
        if job is not coaching._work_out:
            return run(caller, job, *arguments, **options)
        (game,) = arguments
        key = game.seed, game.moves, game.position.board
        if key not in _REVIEWS:
            _REVIEWS[key] = pickle.dumps(run(caller, job, game))
        return pickle.loads(_REVIEWS[key])

    monkeypatch.setattr(slow_reading, "run", recall)
