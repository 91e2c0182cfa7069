"""On PostgreSQL, tells every process of a game whose times or posts have changed, whichever code changed them.

This is part of the first migration. To change it, write a new one.
"""

from alembic import op

_STATEMENTS = (
    """CREATE FUNCTION game_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_notify('warroom', OLD.id || ' ' || OLD.server_id) WHERE OLD.server_id IS NOT NULL;
        RETURN NULL;
    END $$""",
    """CREATE TRIGGER times_changed AFTER UPDATE OF due_at, computers_at ON games FOR EACH ROW
        WHEN ((OLD.due_at, OLD.computers_at) IS DISTINCT FROM (NEW.due_at, NEW.computers_at))
        EXECUTE FUNCTION game_changed()""",
    "CREATE TRIGGER game_deleted AFTER DELETE ON games FOR EACH ROW EXECUTE FUNCTION game_changed()",
    """CREATE FUNCTION post_written() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_notify('warroom', id || ' ' || server_id)
            FROM games WHERE id = NEW.game_id AND server_id IS NOT NULL;
        RETURN NULL;
    END $$""",
    "CREATE TRIGGER post_written AFTER INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION post_written()",
)


def notify_of_changes() -> None:
    if op.get_context().dialect.name == "postgresql":
        for statement in _STATEMENTS:
            op.execute(statement)
