"""One run of the arena, from the plan to the printed results."""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from game import Game, Rules
from game.arena import pool, saving
from game.arena.bot_file import BotFile
from game.arena.opponents import OPPONENTS
from game.arena.playing import Played, Task
from game.arena.progress import showing_progress
from game.arena.results import Result, summarise
from game.arena.table import table


@dataclass(frozen=True)
class Plan:
    """Everything that the scores depend on."""

    bot: Path
    against: list[str]
    rules: Rules
    seed: str
    games: int
    max_moves: int | None


def run(plan: Plan, *, jobs: int, as_json: bool, save_in: Path | None) -> None:
    Game.new(seed=plan.seed)  # refuses a seed that is not text
    tasks = _tasks(plan)
    file_names = [f"{task.name}-{task.number:03}.json" for task in tasks]
    if save_in:
        saving.check_room(save_in, file_names)
    with showing_progress(len(tasks)) as show:
        played = pool.play_all(tasks, jobs, show)

    games_by_player: dict[str, list[Played]] = {}
    for task, one in zip(tasks, played, strict=True):
        games_by_player.setdefault(task.name, []).append(one)
    results = summarise(games_by_player, plan.rules)
    print(_as_json(plan, results) if as_json else _as_text(plan, results), flush=True)

    if save_in:
        records = [one.game.record for one in played]
        saving.save(save_in, dict(zip(file_names, records, strict=True)))
        print(f"Saved each game in {save_in}, such as {file_names[0]}", file=sys.stderr)


def _tasks(plan: Plan) -> list[Task]:
    """The bot's games come first, so that a fault in it shows at once."""
    bot_name = f"{plan.bot.stem}.py" if plan.bot.stem.lower() in OPPONENTS else plan.bot.stem
    players = {bot_name: BotFile.read(plan.bot), **dict.fromkeys(plan.against)}
    return [
        Task(name, bot, plan.rules, plan.seed, number, plan.max_moves)
        for name, bot in players.items()
        for number in range(1, plan.games + 1)
    ]


def _as_json(plan: Plan, results: list[Result]) -> str:
    return json.dumps(
        {
            "games": plan.games,
            "seed": plan.seed,
            "size": plan.rules.size,
            "spawn": plan.rules.spawn,
            "max_moves": plan.max_moves,
            "players": [asdict(result) for result in results],
        }
    )


def _as_text(plan: Plan, results: list[Result]) -> str:
    size, games = plan.rules.size, "1 game" if plan.games == 1 else f"{plan.games:,} games"
    title = f"{games} each on {size}x{size}, spawn {plan.rules.spawn}, seed {plan.seed}"
    notes = ["Under each tile is the share of games that reached it."]
    notes += [f"{name}: {OPPONENTS[name].description}." for name in plan.against]
    if stopped := [f"{result.name} {result.stopped}" for result in results if result.stopped]:
        notes.append(f"Games stopped at {plan.max_moves:,} moves: {', '.join(stopped)}.")
    return "\n".join([title, "", table(results), "", *notes])
