import json
from textwrap import dedent

import pytest

from game.cli import main


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into the folder that the test runs in."""
    monkeypatch.chdir(tmp_path)

    def write(source, name="bot.py"):
        data = source if isinstance(source, bytes) else dedent(source).lstrip("\n").encode()
        (tmp_path / name).write_bytes(data)
        return name

    return write


@pytest.fixture
def arena(capfd):
    """Runs a small arena, and gives its JSON. Later options override the ones here."""

    def arena(bot, *options):
        small = ["--games", "1", "--against", "none", "--jobs", "1"]
        main(["arena", str(bot), "--json", *small, *options])
        return json.loads(capfd.readouterr().out)

    return arena


@pytest.fixture
def failure(arena, capfd):
    """Runs an arena that must fail, and gives its message."""

    def failure(bot, *options):
        with pytest.raises(SystemExit) as ended:
            arena(bot, *options)
        printed = capfd.readouterr()
        assert ended.value.code and not printed.out and "Traceback" not in printed.err
        return ended.value.code if isinstance(ended.value.code, str) else printed.err

    return failure
