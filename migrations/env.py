"""Run by alembic, on the connection that `migrations.upgrade` hands it."""

from alembic import context

from models.tables import GameRow

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=GameRow.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
