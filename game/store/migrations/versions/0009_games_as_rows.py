"""Each line of a game becomes a game, with columns to find it by. Players no longer expire."""

from game.store.migrations.games_as_rows import players, tables

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    tables.make()
    players.convert_all()
    tables.index_games()
    tables.move_the_rest()
    tables.begin_this_week()
    tables.drop_old()
