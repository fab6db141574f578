"""What hints and reviews cost over HTTP. One worker."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.measuring import percentile, timed
from bench.memory import peaks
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
    return timed(player.get, path) / 1000


def reviews(server: Server) -> None:
    game = long_game()
    with Client(server.port) as one:
        path = upload(one, game)
        print(f"review of {game.moves:,} moves: {review(one, path):.2f} s,", end=" ")
        print(f"again {review(one, path) * 1000:.0f} ms")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), GAME_WORKERS="1", GAME_RATE_LIMIT="off") as server,
        Client(server.port) as player,
    ):
        player.post("/new")
        print(f"first hint: {timed(player.post, '/hint'):.0f} ms")
        hints(server, 4, 2500)
        print(f"the slow-work process peaks at {peaks(server)[-1]:.0f} MB")
        for size in (3, 5, 6, 8):
            hints(server, size, 500)
        reviews(server)


if __name__ == "__main__":
    main()
