"""Reading a database URL. No message repeats one, since it may hold a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from models.database import UnusableDatabase

DEFAULT_URL = "sqlite:///data/warroom.db"
_POSTGRES_URL = "postgresql://user:password@host/database"
_HOSTS = re.compile(r"(?:(?:\[[0-9a-fA-F:.]+\]|[\w.%-]*)(?::(?P<port>[0-9]{1,5}))?(?:,|$))*")
# Hosts hand these out for other drivers. asyncpg would pass them on as settings, and the server would refuse them.
_FOR_OTHER_DRIVERS = re.compile(r"channel_binding|gssencmode|keepalives\w*|connection_limit|pool_timeout|supa")


@dataclass(frozen=True)
class Postgres:
    name: str
    """Its host and database, which are safe to show."""
    dsn: str = field(repr=False)
    password: str = field(repr=False)
    connect_timeout: int = 10
    system_certificates: bool = False
    tls_files: tuple[tuple[str, str], ...] = ()
    """Each option that names one, with its path."""

    def __str__(self) -> str:
        return self.name


Address = Path | Postgres


def address_of(url: str) -> Address:
    url = url.strip()
    scheme = re.match(r"([a-z0-9]+)(?:\+\w+)?://", url, re.IGNORECASE)
    if scheme is None:
        raise UnusableDatabase(f"The database URL cannot be read. Write it like {DEFAULT_URL} or {_POSTGRES_URL}.")
    if scheme[1].lower() in ("postgres", "postgresql"):
        return _postgres(url[scheme.end() :])
    if scheme[1] != "sqlite":
        raise UnusableDatabase(
            f"Warroom runs on SQLite or PostgreSQL, not {scheme[1]}. Use a URL like {DEFAULT_URL} or {_POSTGRES_URL}."
        )
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if not parsed or not parsed.database or parsed.database == ":memory:" or parsed.host:
        raise UnusableDatabase(f"The database URL must name a file, after three slashes, like {DEFAULT_URL}.")
    return Path(parsed.database).expanduser().absolute()


def _postgres(rest: str) -> Postgres:
    unreadable = UnusableDatabase(
        f"The database URL cannot be read. Write it like {_POSTGRES_URL}, with %2F, %3F and %23 for any /, ? and # in "
        "the password."
    )
    try:
        parts = urlsplit(f"postgresql://{rest}")
    except ValueError:
        raise unreadable from None
    login, _, hosts = parts.netloc.rpartition("@")
    given = dict(parse_qsl(parts.query, keep_blank_values=True))
    # An @ further on means that a character of the password has ended the host, which is then a piece of the password.
    strays = parts.path + parts.fragment + "".join(given) + (parts.query if ":" in hosts and not login else "")
    if "@" in strays or not (found := _HOSTS.fullmatch(hosts)) or int(found["port"] or 0) > 65535:
        raise unreadable
    options = {name: value for name, value in given.items() if value and not _FOR_OTHER_DRIVERS.fullmatch(name)}
    if options.pop("pgbouncer", "false") != "false":
        raise UnusableDatabase("The database URL is a pooler's, which cannot hold locks. Use your host's direct URL.")
    if ssl := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "1": "require", "false": "disable"}.get(ssl, ssl))
    if schema := options.pop("schema", None):
        options["search_path"] = schema
    if system := options.get("sslrootcert") == "system":
        del options["sslrootcert"]
    if not re.fullmatch("[0-9]{1,5}", timeout := options.pop("connect_timeout", "0")):
        raise UnusableDatabase("In the database URL, connect_timeout must be a number of seconds.")
    user, _, password = (unquote(part) for part in login.partition(":"))
    login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if login else ""
    dsn = f"postgresql://{login}{hosts}{parts.path}?{urlencode(options)}"
    name = f"postgresql://{hosts}{parts.path}"
    files = tuple((option, options[option]) for option in ("sslrootcert", "sslcert", "sslkey") if option in options)
    return Postgres(name, dsn, password or options.get("password", ""), int(timeout) or 10, system, files)
