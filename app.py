"""The entry point for `python app.py`, `flask run` and `gunicorn app:app`."""

import sys

from game.cli import main
from game.web import create_app

if __name__ == "__main__":
    main(["serve", *sys.argv[1:]])
elif __name__ != "__mp_main__":  # workers of `python app.py` import this file, and make their own
    app = create_app()
