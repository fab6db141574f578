"""INSERT ... ON CONFLICT, which SQLAlchemy offers separately for each database."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

Insert = postgresql.Insert | sqlite.Insert


def insert_into(connection: Connection, table: Table) -> Insert:
    return _insert(connection.dialect.name, table)


def put(connection: Connection, table: Table, row: Mapping[str, object]) -> None:
    """Add a row, or replace the `data` of the row that has its primary key."""
    connection.execute(_replacing(connection.dialect.name, table), row)


def _insert(dialect: str, table: Table) -> Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache  # building it takes longer than a move, and other writers would be waiting
def _replacing(dialect: str, table: Table) -> Insert:
    insert = _insert(dialect, table)
    return insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={"data": insert.excluded.data}
    )
