"""`python app.py`, but a test is dealt the same games on every run, whichever tests ran before.

The seeds follow from the test's name, which the fixture `server` writes to the data folder.
"""

import os
import random
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from game.cli import main

chance_of = cache(random.Random)


def token_hex(length):
    test = Path(os.environ["GAME_DATA_DIR"], "test").read_text()
    return chance_of(test).randbytes(length).hex()


if __name__ == "__main__":
    main(["serve"])
elif __name__ == "__mp_main__":  # in a worker of that server
    patch("game.engine.game.secrets", SimpleNamespace(token_hex=token_hex)).start()
    patch("game.store.daily.token_hex", lambda length: "00" * length).start()
