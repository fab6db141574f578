"""Alembic's scripts, and the helpers of the long ones. A released one never changes."""
