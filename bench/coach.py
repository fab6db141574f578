"""What hints and reviews cost over HTTP, and what they cost other players. One worker."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.measuring import percentile, timed, timed_move
from bench.memory import peak_megabytes
from game import Direction, Game
from game.engine.slide import BY_LETTER
from harness import compiled_players, players
from harness.client import Client
from harness.server import Server


def hints(server: Server, size: int, moves: int) -> None:
    times = []
    with Client(server.port) as player:
        state = player.post("/new", size=size, seed="hints").json
        while not state["over"] and state["moves"] < moves:
            times.append(timed(player.post, "/hint"))
            state = player.post("/move/" + player.post("/hint").json["hint"]["dir"]).json
    print(f"{size}x{size}, {len(times)} hints: median {median(times):.1f} ms,", end=" ")
    print(f"p95 {percentile(times, 95):.1f} ms")


def long_game() -> Game:
    """About 2,000 moves, with as many slips as still lets a game last that long."""

    def slipping(game: Game) -> Direction:
        roomy = game.board.powers.count(0) > 4
        careless = game.moves > 1980 or (roomy and game.moves % 8 == 0)
        return players.at_random(game) if careless else compiled_players.compiled_two_ply(game)

    games = (players.play(Game.new(seed=f"review {n}"), slipping) for n in range(100))
    return next(game for game in games if game.moves >= 2000)


def upload(player: Client, game: Game) -> str:
    state = player.post("/new", seed=game.position.seed).json
    for first in range(0, game.moves, 256):
        player.post("/moves", dirs=[BY_LETTER[letter] for letter in game.history[first:][:256]])
    return f"/games/{state['id']}/review"


def review(player: Client, path: str) -> float:
    began = time.perf_counter()
    while (status := player.get(path).status) == 202:
        pass
    assert status == 200
    return time.perf_counter() - began


def reviews(server: Server) -> None:
    game = long_game()
    with Client(server.port) as one, Client(server.port) as two, Client(server.port) as other:
        path = upload(one, game)
        print(f"review of {game.moves:,} moves: {review(one, path):.2f} s,", end=" ")
        print(f"again {review(one, path) * 1000:.0f} ms")
        other.post("/new", size=8)
        times: list[float] = []
        for _ in range(3):
            paths = [(player, upload(player, game)) for player in (one, two)]
            with ThreadPoolExecutor(2) as pool:
                running = [pool.submit(review, *job) for job in paths]
                while not any(job.done() for job in running):
                    times.append(timed_move(other, len(times)))
                for job in running:
                    job.result()
        print(f"{len(times)} moves beside two reviews: p99 {percentile(times, 99):.1f} ms")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), GAME_WORKERS="1", GAME_RATE_LIMIT="off") as server,
        Client(server.port) as player,
    ):
        player.post("/new")
        before = peak_megabytes(server)
        print(f"first hint: {timed(player.post, '/hint'):.0f} ms")
        hints(server, 4, 2500)
        print(f"the coach adds {peak_megabytes(server) - before:.0f} MB to the worker's peak")
        for size in (3, 5, 6, 8):
            hints(server, size, 500)
        reviews(server)


if __name__ == "__main__":
    main()
