"""Alembic's entry point. `Database` supplies the connection and owns the transaction."""

from alembic import context

from sounding.records.tables import Row

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Row.metadata, render_as_batch=True
)
context.run_migrations()
