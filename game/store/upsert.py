"""INSERT ... ON CONFLICT, which SQLAlchemy offers separately for each database."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

Insert = postgresql.Insert | sqlite.Insert


def insert_for(dialect: str, table: Table) -> Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def insert_into(connection: Connection, table: Table) -> Insert:
    return insert_for(connection.dialect.name, table)


def put(connection: Connection, table: Table, row: Mapping[str, object]) -> None:
    """Add a row, or replace the one that has its primary key."""
    connection.execute(_replacing(connection.dialect.name, table), row)


@cache  # building it takes longer than a move, and other writers would be waiting
def _replacing(dialect: str, table: Table) -> Insert:
    insert = insert_for(dialect, table)
    rest = {one.name: insert.excluded[one.name] for one in table.c if not one.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)
