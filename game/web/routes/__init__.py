"""The routes. A view reads the request, calls one thing and shapes the answer."""

from game.web.routes import daily, devices, leaderboard, moderation, page, play, service
from game.web.routes.history import files, listing
from game.web.routes.learning import analysis, coach, lessons, puzzles
from game.web.routes.sharing import challenges, friends, previews, replays

_MODULES = [page, play, service, daily, leaderboard, moderation, devices]
_MODULES += [listing, files, replays, previews, challenges, friends]
_MODULES += [coach, analysis, lessons, puzzles]
BLUEPRINTS = [module.routes.blueprint for module in _MODULES]
