"""Alembic's entry point. game/store/migrate.py supplies the connection and holds the lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
