"""What a run that goes well prints and saves."""

from pathlib import Path
from statistics import mean, stdev

import pytest

from game import Game, Record
from game.arena import saving
from game.arena.errors import ArenaError
from game.arena.results import margin
from game.cli import main
from game.coach import advise

CORNER = """
def choose(board):
    return next(way for way in ("down", "left", "right", "up") if board.slide(way))
"""


def saved_games(pattern):
    return [Game.replay(Record.from_json(f.read_bytes())) for f in sorted(Path().glob(pattern))]


def test_figures_are_those_of_the_saved_games(write, arena):
    options = ["--games", "5", "--size", "3", "--spawn", "classic", "--save", "new/games"]
    report = arena(write(CORNER), *options, "--against", "random,corner,coach", "--jobs", "2")
    bot, random, corner, coach = players = report["players"]
    assert [player["name"] for player in players] == ["bot", "random", "corner", "coach"]
    assert random["mean_score"] < corner["mean_score"] < coach["mean_score"]
    assert bot["scores"] == corner["scores"]  # the same play on the same seeds
    for player in players:
        games = saved_games(f"new/games/{player['name']}-*.json")
        assert {(g.rules.size, g.rules.spawn, g.over) for g in games} == {(3, "classic", True)}
        assert player["scores"] == [game.score for game in games] and len(games) == 5
        assert player["mean_score"] == pytest.approx(mean(player["scores"]))
        assert player["margin"] == margin(player["scores"]) and player["ms_per_move"] > 0
        assert {"32", "256"} <= player["tile_rates"].keys()
        for tile, rate in player["tile_rates"].items():
            assert rate == sum(game.board.top_tile >= int(tile) for game in games) / 5


@pytest.mark.parametrize(
    ("games", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (20, 2.093), (1001, 1.962)]
)
def test_interval_is_students(games, t):
    scores = range(games)
    assert margin(scores) == pytest.approx(t * stdev(scores) / games**0.5, rel=1e-3)


def test_scores_depend_on_the_seed_and_not_on_the_cores(write, arena):
    Path("brain").mkdir()
    write("moves = []", "brain/memory.py")
    bot = write("""
        import random
        import numpy
        from brain import memory

        habit = random.randrange(100) + numpy.random.randint(100)
        turn = 0

        def choose(board):
            global turn
            turn += 1
            memory.moves.append(board)
            luck = random.randrange(4) + numpy.random.randint(4)
            ways = list(set(board.directions))
            return ways[(habit + turn + len(memory.moves) // 3 + luck) % len(ways)]
    """)

    def scores(*options):
        report = arena(bot, "--games", "6", "--against", "random", *options)
        return [player["scores"] for player in report["players"]]

    assert scores("--jobs", "1") == scores("--jobs", "3") != scores("--seed", "another")


def test_games_are_played_at_the_same_time(write, arena, monkeypatch):
    monkeypatch.setattr("game.cli.arena.core_count", lambda: 2)
    bot = write("""
        import os, pathlib, time

        pathlib.Path(f"{os.getpid()}.pid").touch()
        deadline = time.monotonic() + 30
        while len(list(pathlib.Path().glob("*.pid"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.01)

        def choose(board):
            return board.directions[0]
    """)
    main(["arena", bot, "--games", "2", "--against", "none"])
    assert len(list(Path().glob("*.pid"))) == 2


def test_bot_may_print_read_and_be_ordinary_python(write, capfd):
    source = """
from __future__ import annotations
import atexit, dataclasses, os, pathlib, pickle, sys

@dataclasses.dataclass
class Bot:
    name: str = "机器人"

    def __call__(self, board):
        print("thinking", sys.stdin.read(), sys.argv[1:])
        os.write(1, b"aloud")
        return board.directions[0]

choose = pickle.loads(pickle.dumps(Bot()))
atexit.register(pathlib.Path("goodbye").touch)
if __name__ == "__main__":
    sys.exit("not run")
"""
    bot = write(source.replace("\n", "\r\n").encode("utf-8-sig"), "my 机器人.v2.PY")
    main(["arena", bot, "--games", "1", "--against", "none", "--json"])
    printed = capfd.readouterr()
    assert printed.out.startswith("{") and printed.out.count("\n") == 1
    assert "thinking  []\naloud" in printed.err and "Played 1 of 1 games" in printed.err
    assert Path("goodbye").exists()


@pytest.mark.parametrize(("file", "name"), [("random.py", "random.py"), ("game.py", "game")])
def test_bot_may_have_the_name_of_a_module_or_an_opponent(write, arena, file, name):
    source = "import random, game\nchoose = lambda b: game.Direction(random.choice(b.directions))"
    players = arena(write(source, file), "--against", "random")["players"]
    assert [player["name"] for player in players] == [name, "random"]


def test_games_on_a_large_board_are_stopped_and_the_table_says_so(write, capfd):
    main(["arena", write(CORNER), "--games", "1", "--against", "none", "--size", "8"])
    assert "Games stopped at 5,000 moves: bot 1." in capfd.readouterr().out


def test_full_coach_plays_the_moves_of_advise(write, arena):
    arena(write(CORNER), "--against", "coach-full", "--max-moves", "30", "--save", ".")
    (played,) = saved_games("coach-full-*.json")
    game = Game.new(seed=played.record.seed)
    for _ in range(30):
        game, _ = game.move(advise(game.board).direction)
    assert game == played


@pytest.mark.parametrize("parameters", ["board, spawn", "board, depth=2, *, spawn='even'"])
def test_bot_that_asks_is_told_the_spawn_rule(write, failure, parameters):
    message = failure(write(f"def choose({parameters}): return str(spawn)"), "--spawn", "classic")
    assert "returned 'classic'" in message and message.endswith(', spawn="classic")')


@pytest.mark.parametrize(
    ("folder", "cause"),
    [(".", "bot-002.json exists already"), ("bot.py", "not a folder"), ("bot.py/x", "cannot save")],
)
def test_saving_that_would_fail_is_refused_before_any_game(write, failure, folder, cause):
    write("mine", "bot-002.json")
    assert cause in failure(write("1 / 0"), "--games", "2", "--save", folder)
    assert [file.read_text() for file in Path().glob("*.json")] == ["mine"]


def test_file_that_appears_during_the_run_is_kept_and_nothing_is_saved(tmp_path):
    (tmp_path / "b").write_text("mine")
    with pytest.raises(ArenaError, match="no game was saved"):
        saving.save(tmp_path, dict.fromkeys("abc", Game.new().record))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--against", "corner,best"], "'best' is not one of random, corner, coach"),
        (["--games", "0"], "not a whole number"),
        (["--size", "9"], "invalid choice"),
        (["--seed", "\udcff"], "seed must be Unicode text"),
    ],
)
def test_bad_option_is_refused_with_its_cause(write, failure, options, cause):
    assert cause in failure(write(CORNER), *options)
