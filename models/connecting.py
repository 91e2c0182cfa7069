"""Reaching a PostgreSQL server, and saying why not. asyncpg is an extra, so it is imported only here, and late."""

import socket
import ssl
import sys
from pathlib import Path
from typing import Any

from sqlalchemy import ExceptionContext, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from models.addresses import Postgres
from models.database import DatabaseAway, UnusableDatabase

OLDEST_SERVER = 14
# By SQLSTATE: a lost connection, a shutdown, a lock that was not had, a deadlock, a timeout, a server turned standby.
_PASSING = ("08", "57", "55P03", "40", "25P03", "25006")


def driver() -> Any:
    try:
        import asyncpg
    except ImportError:
        advice = f"Run: {sys.executable} -m pip install asyncpg"  # After `make run`, plain pip is another Python's.
        raise UnusableDatabase(f"PostgreSQL needs the asyncpg package, which is not installed. {advice}") from None
    return asyncpg


async def connect(address: Postgres, settings: str = "", patience: float | None = None) -> Any:
    """An asyncpg connection, on which a statement may take `patience` seconds."""
    asyncpg = driver()
    try:
        connection = await asyncpg.connect(
            address.dsn, ssl=_tls(address), timeout=address.connect_timeout, command_timeout=patience
        )
    except Exception as error:  # Not chained, since what the driver says of a bad URL may quote it.
        raise DatabaseAway(why(error, address)) from None
    try:
        if (version := connection.get_server_version().major) < OLDEST_SERVER:
            raise UnusableDatabase(f"Warroom needs PostgreSQL {OLDEST_SERVER} or newer, and {address} is {version}.")
        if settings:
            await connection.execute(settings)
    except BaseException as error:
        connection.terminate()
        if is_outage(error):
            raise DatabaseAway(why(error, address)) from None
        raise
    return connection


def _tls(address: Postgres) -> ssl.SSLContext | None:
    """None leaves it to the driver, which neither knows the system's certificates nor says which file is missing."""
    for option, path in (files := dict(address.tls_files)).items():
        if not Path(path).is_file():
            raise FileNotFoundError(f"{option} names {path}, which is not a file")
    if not address.system_certificates:
        return None
    context = ssl.create_default_context()
    if "sslcert" in files:
        context.load_cert_chain(files["sslcert"], files.get("sslkey"))
    return context


def engine_for(address: Postgres, settings: str = "", patience: float | None = None, **options: Any) -> AsyncEngine:
    driver()
    # Parameters are hidden so that no order or dice key reaches the log in an error.
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: connect(address, settings, patience),
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "handle_error")
    def hide_details(context: ExceptionContext) -> None:
        """The driver's own error quotes the row that failed."""
        context.original_exception.__cause__ = None
        context.original_exception.__suppress_context__ = True

    return engine


def is_outage(error: BaseException) -> bool:
    """Whether the same thing may well work a little later."""
    if isinstance(error, DBAPIError):
        return error.connection_invalidated or (error.orig is not None and is_outage(error.orig))
    if isinstance(error, DatabaseAway | OSError | driver().InterfaceError | driver().InternalClientError):
        return not isinstance(error, ValueError)  # With that, the driver refuses a value.
    return (getattr(error, "sqlstate", None) or "").startswith(_PASSING)


def why(error: BaseException, address: Postgres) -> str:
    """One line, without the password."""
    if isinstance(error, DBAPIError) and error.orig:
        error = error.orig
    if isinstance(error, TimeoutError):
        return "the server did not answer in time"
    if isinstance(error, socket.gaierror):
        return "its host's name is not known"
    if isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error):
        return "no server answers at that address"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    if str(error).startswith("root certificate file"):
        return "to check its certificate, add sslrootcert=system to the URL, or sslrootcert=FILE with your host's file"
    if getattr(error, "sqlstate", None) == "28P01":
        return "the server did not accept the user and password"
    line = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return line.replace(address.password, "…") if address.password else line
