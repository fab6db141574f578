"""Bringing a database to the current format, once, however many servers start together."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from game.store.database import Database
from game.store.errors import TooNew, Unavailable, Unusable
from game.store.timeouts import without_timeouts

_FOLDER = Path(__file__).parent / "migrations"

#: Every format version, oldest first. A migration's file name begins with its version.
VERSIONS = sorted(path.name.split("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))
#: The condition on every write: no newer release has upgraded the database under this server.
FORMAT_IS_OURS = text(f"(SELECT version_num FROM alembic_version) = '{VERSIONS[-1]}'")


def check_format(connection: Connection) -> None:
    if not connection.exec_driver_sql(f"SELECT {FORMAT_IS_OURS}").scalar():
        raise TooNew("a newer twenty48 has upgraded the database; restart this server with it")


@contextmanager
def writing(database: Database, *, alone: bool = False) -> Iterator[Connection]:
    """A transaction in our format. The check comes last, when its locks keep an upgrade out."""
    with database.transaction(alone=alone) as connection:
        yield connection
        check_format(connection)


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
            with without_timeouts(), database.transaction(alone=True) as connection:
                if version and connection.dialect.name == "postgresql":
                    # Running servers must not write meanwhile. On SQLite nobody else can.
                    connection.exec_driver_sql("LOCK TABLE players IN EXCLUSIVE MODE")
                upgrade(connection, VERSIONS[-1])
    except Unavailable as error:
        raise Unusable(
            f"cannot open the database {database.name} (see DATABASE_URL): {error}"
        ) from None


def upgrade(connection: Connection, version: str) -> None:
    # Imported here because most starts have nothing to migrate, and workers are smaller without.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, version)
