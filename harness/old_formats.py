"""Putting a database of an earlier format into PostgreSQL, without upgrading it."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, create_engine, select

from game.store import migrate
from game.store.opening import open_url
from game.store.timeouts import without_timeouts


def copy_as_released(file: Path, url: str) -> None:
    """Into an empty PostgreSQL database, in the file's own format."""
    source, tables = create_engine(f"sqlite:///{file}"), MetaData()
    with (
        closing(open_url(url, "URL")) as target,
        source.connect() as reading,
        without_timeouts(),
        target.transaction() as writing,
    ):
        migrate.upgrade(writing, migrate.stored_version(reading) or "base")
        writing.exec_driver_sql("DELETE FROM alembic_version")
        tables.reflect(writing)
        for table in tables.sorted_tables:
            for rows in reading.execute(select(table)).mappings().partitions(5000):
                writing.execute(table.insert(), [dict(row) for row in rows])
        writing.exec_driver_sql("ANALYZE")
    source.dispose()
