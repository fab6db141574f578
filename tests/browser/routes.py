"""Handlers for `page.route`, which stand between the page and the server."""


def lose_answer(route):
    """The request arrives, and the page never hears of it."""
    route.fetch()
    route.abort()


def stretched_to(moves):
    """Makes a replay that long, by repeating its first position."""

    def answer(route):
        replay = route.fetch().json()
        start = int(route.request.url.rpartition("=")[2])
        window = range(start, start + 65)
        frames = [replay["frames"][0] | {"move": move, "score": 40 * move} for move in window]
        route.fulfill(json=replay | {"moves": moves, "score": 40 * moves, "frames": frames})

    return answer
