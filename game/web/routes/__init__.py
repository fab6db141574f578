"""The routes. A view reads the request, calls one thing and shapes the answer."""

from game.web.routes import (
    analysis,
    challenges,
    coach,
    daily,
    devices,
    files,
    history,
    page,
    play,
    puzzles,
    replays,
    scores,
    service,
)

BLUEPRINTS = [
    page.routes,
    play.routes,
    coach.routes,
    analysis.routes,
    puzzles.routes,
    history.routes,
    files.routes,
    daily.routes,
    replays.routes,
    challenges.routes,
    scores.routes,
    devices.routes,
    service.routes,
]
