"""INSERT ... ON CONFLICT, which SQLAlchemy offers separately for each database."""

from collections.abc import Mapping

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def insert_into(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def put(connection: Connection, table: Table, row: Mapping[str, object]) -> None:
    """Add a row, or replace the `data` of the row that has its primary key."""
    insert = insert_into(connection, table)
    replacing = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={"data": insert.excluded.data}
    )
    connection.execute(replacing, row)
