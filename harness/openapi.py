"""Printing the server's OpenAPI document, from which `npm run types` makes the page's types."""

import tempfile
from pathlib import Path

from game.web import Settings, create_app


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=Path(folder)))
        print(app.test_client().get("/openapi.json").text)


if __name__ == "__main__":
    main()
