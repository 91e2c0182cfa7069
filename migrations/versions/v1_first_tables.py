"""The first tables."""

import sqlalchemy as sa
from alembic import op

from migrations.triggers import notify_of_changes

revision = "v1"
down_revision = None

_INT = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _game_id(*, primary_key: bool = False, index: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", _INT, key, nullable=False, primary_key=primary_key, index=index)


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("first_seen", sa.DateTime, nullable=False),
        sa.Column("gm_role_id", sa.BigInteger),
        sa.Column("removed_at", sa.DateTime),
    )
    op.create_table(
        "games",
        sa.Column("id", _INT, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), index=True),
        sa.Column("channel_id", sa.BigInteger, index=True),
        sa.Column("gm_id", sa.BigInteger),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("schedule", sa.String, nullable=False),
        sa.Column("co_gms", sa.JSON, nullable=False),
        sa.Column("names", sa.JSON, nullable=False, server_default="{}"),
        sa.Column("imported", sa.Boolean, nullable=False),
        sa.Column("position", sa.LargeBinary),
        sa.Column("challenge", sa.LargeBinary),
        sa.Column("resolves_early", sa.Boolean, nullable=False),
        sa.Column("grace_minutes", _INT, nullable=False),
        sa.Column("away_minutes", _INT, nullable=False),
        sa.Column("paused", sa.String),
        sa.Column("minutes_left", _INT),
        sa.Column("idle_turns", _INT, nullable=False),
        sa.Column("remind_at", sa.DateTime),
        sa.Column("parked", sa.String),
        sa.Column("press", sa.Boolean, nullable=False),
        sa.Column("journal_hash", sa.String, nullable=False),
        sa.Column("phase_id", _INT),
        sa.Column("deadline", sa.DateTime),
        sa.Column("due_at", sa.DateTime),
        sa.Column("computers_at", sa.DateTime),
        sa.Column("had_computer", sa.Boolean, nullable=False),
        sa.Column("guided", sa.Boolean, nullable=False),
        sa.Column("outcome", sa.LargeBinary),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("version", _INT, nullable=False),
        sqlite_autoincrement=True,
    )
    live = sa.text("status IN ('lobby', 'running')")
    op.create_index(
        "one_game_a_channel", "games", ["channel_id"], unique=True, sqlite_where=live, postgresql_where=live
    )
    op.create_table(
        "seats",
        _game_id(primary_key=True),
        sa.Column("number", _INT, primary_key=True),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("former_users", sa.JSON, nullable=False),
        sa.Column("player", sa.String, nullable=False),
        sa.Column("computer", sa.String),
        sa.Column("missed", _INT, nullable=False),
        sa.Column("offered_until", sa.DateTime),
        sa.Column("away_used", _INT, nullable=False),
        sa.Column("standing", sa.JSON, nullable=False),
        sa.Column("unseen", sa.LargeBinary),
        sa.UniqueConstraint("game_id", "user_id"),
    )
    op.create_table(
        "phases",
        sa.Column("id", _INT, primary_key=True),
        _game_id(),
        sa.Column("opening", _INT, nullable=False),
        sa.Column("parent_id", _INT),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("graced", sa.Boolean, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.Column("state_version", _INT, nullable=False),
        sa.Column("start", sa.LargeBinary),
        sa.Column("start_version", _INT),
        sa.Column("dice_key", sa.LargeBinary, nullable=False),
        sa.Column("opened_at", sa.DateTime, nullable=False),
        sa.Column("closed_at", sa.DateTime),
        sa.Column("events", sa.LargeBinary),
        sa.UniqueConstraint("game_id", "opening"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "drafts",
        sa.Column("phase_id", _INT, sa.ForeignKey("phases.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", _INT, primary_key=True),
        sa.Column("orders", sa.LargeBinary, nullable=False),
        sa.Column("ready", sa.Boolean, nullable=False),
        sa.Column("offers_draw", sa.Boolean, nullable=False),
        sa.Column("played", sa.Boolean, nullable=False),
        sa.Column("computer_messages", _INT, nullable=False),
        sa.Column("dropped", sa.JSON, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("id", _INT, primary_key=True),
        _game_id(index=True),
        sa.Column("phase_id", _INT),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("entry", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "outbox",
        sa.Column("id", _INT, primary_key=True),
        _game_id(index=True),
        sa.Column("post", sa.LargeBinary, nullable=False),
        sa.Column("lane", sa.String, nullable=False),
        sa.Column("nonce", sa.String, nullable=False),
        sa.Column("parts_sent", _INT, nullable=False),
        sa.Column("attempted_at", sa.DateTime),
        sa.Column("attempted_to", sa.BigInteger),
        sa.Column("gm_id", sa.BigInteger),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    notify_of_changes()
    op.create_table(
        "requests",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("receipt", sa.LargeBinary),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "memos",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("reminders", sa.Boolean, nullable=False),
    )
    op.create_table(
        "inbox",
        sa.Column("id", _INT, primary_key=True),
        _game_id(index=True),
        sa.Column("seat", _INT, nullable=False),
        sa.Column("post", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "press",
        sa.Column("id", _INT, primary_key=True),
        _game_id(index=True),
        sa.Column("sender", _INT, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("recipients", sa.JSON, nullable=False),
        sa.Column("phase_title", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("sent_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "press_copies",
        sa.Column("press_id", _INT, sa.ForeignKey("press.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", _INT, primary_key=True),
        sa.Column("muted", sa.Boolean, nullable=False),
        sa.Column("undelivered", sa.Boolean, nullable=False, index=True),
    )
    op.create_table(
        "press_mutes",
        _game_id(primary_key=True),
        sa.Column("seat", _INT, primary_key=True),
        sa.Column("sender", _INT, primary_key=True),
    )
    op.create_table(
        "results",
        sa.Column("id", _INT, primary_key=True),
        _game_id(),
        sa.Column("ended_at", sa.DateTime, nullable=False),
        sa.Column("unrated", sa.String),
        sa.UniqueConstraint("game_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "placings",
        sa.Column("id", _INT, primary_key=True),
        sa.Column("result_id", _INT, sa.ForeignKey("results.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("place", _INT, nullable=False),
        sa.Column("verdict", sa.String, nullable=False),
        sa.Column("substitute", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Double) for name in ("mu_before", "sigma_before", "mu", "sigma")),
    )
    op.create_table(
        "attendance",
        sa.Column("phase_id", _INT, sa.ForeignKey("phases.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        sa.Column("missed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "proposals",
        sa.Column("id", _INT, primary_key=True),
        _game_id(index=True),
        sa.Column("phase_id", _INT, nullable=False),
        sa.Column("gm_id", sa.BigInteger),
        sa.Column("gm_name", sa.String, nullable=False),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("undo", _INT, nullable=False),
        sa.Column("edits", sa.JSON, nullable=False),
        sa.Column("asked_seat", _INT),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "paintings",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("width", _INT, nullable=False),
        sa.Column("height", _INT, nullable=False),
        sa.Column("picture", sa.LargeBinary, nullable=False),
        sa.Column("labels", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "library",
        sa.Column("id", _INT, primary_key=True),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id", ondelete="CASCADE"), nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("added_at", sa.DateTime, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("playable", sa.Boolean, nullable=False),
        sa.Column("size", _INT, nullable=False),
        sa.Column("painting", sa.String, sa.ForeignKey("paintings.digest"), index=True),
        sa.Column("suffix", sa.String, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.Column("file", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("server_id", "key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "copies",
        sa.Column("id", _INT, primary_key=True),
        _game_id(index=True),
        sa.Column("option", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("personal", sa.Boolean, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("seat", _INT),
        sa.Column("approved", sa.Boolean, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("painting", sa.String, sa.ForeignKey("paintings.digest"), index=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
