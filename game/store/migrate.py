"""Bringing a database to the current format, once, however many servers start together."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from game.store.database import Database
from game.store.errors import Unavailable, Unusable

_FOLDER = Path(__file__).parent / "migrations"

#: Every format version, oldest first. A migration's file name begins with its version.
VERSIONS = sorted(path.name.split("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))


def stored_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if version is not None and version not in VERSIONS:
        raise Unusable(
            f"the database has format {version!r}, from a newer twenty48 than this one "
            f"(format {VERSIONS[-1]}); upgrade twenty48 to open it"
        )
    return version


def migrate(database: Database) -> None:
    """Create or upgrade the tables. A database from a newer release is left untouched."""
    try:
        with database.connect() as connection:
            version = stored_version(connection)
        database.prepare()
        if version != VERSIONS[-1]:
            with database.transaction(alone=True, slow=True) as connection:
                _upgrade(connection)
    except Unavailable as error:
        raise Unusable(
            f"cannot open the database {database.name} (see DATABASE_URL): {error}"
        ) from None


def _upgrade(connection: Connection) -> None:
    # Imported here because most starts have nothing to migrate, and workers are smaller without.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, VERSIONS[-1])
