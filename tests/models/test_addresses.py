import sys
from urllib.parse import parse_qsl, urlsplit

import pytest

from bot.engine.errors import Refusal
from bot.services.warroom import Warroom
from models.addresses import address_of
from models.database import UnusableDatabase
from tests.support.databases import free_port, rows_of


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        *((url, "sqlite:///data") for url in ("games.db", "sqlite://", "sqlite:///:memory:", "sqlite://a.db")),
        ("mysql://u:secret@h/d", "not mysql"),
        ("u:secret@h/d", "cannot be read"),
        *((f"postgres://u:{word}@h/d", "%2F") for word in ("secret/1", "1/secret", "1?secret", "?a=secret", "#secret")),
        ("postgres://u:secret", "cannot be read"),
        ("postgres://u:secret@h:99999/d", "cannot be read"),
        ("postgres://u:secret@[h/d", "cannot be read"),
        ("postgres://u:secret@h/d?pgbouncer=true", "direct URL"),
        ("postgres://u:secret@h/d?connect_timeout=soon", "number of seconds"),
    ],
)
def test_a_url_that_cannot_be_used_is_not_repeated(url, advice):
    with pytest.raises(UnusableDatabase, match=advice) as failure:
        address_of(url)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg", "postgresql+psycopg2"])
@pytest.mark.parametrize(
    ("given", "passed_on"),
    [
        ("", {}),
        ("?sslmode=require&channel_binding=require", {"sslmode": "require"}),
        ("?ssl=true&connect_timeout=3&schema=games", {"sslmode": "require", "search_path": "games"}),
        ("?sslmode=verify-full&sslrootcert=system", {"sslmode": "verify-full"}),
        ("?options=endpoint%3Dabc&keepalives_idle=5", {"options": "endpoint=abc"}),
    ],
)
def test_urls_as_hosts_hand_them_out(scheme, given, passed_on):
    address = address_of(f" {scheme}://me%40work:se@cret%2F@db.example:6543/games{given}\n")
    dsn = urlsplit(address.dsn)
    assert (dsn.netloc, dict(parse_qsl(dsn.query))) == ("me%40work:se%40cret%2F@db.example:6543", passed_on)
    assert str(address) == "postgresql://db.example:6543/games" and "cret" not in repr(address)


async def refusal_of(url):
    with pytest.raises(Refusal) as failure:
        await Warroom.open(url)
    assert "\n" not in failure.value.reason
    return failure.value.reason


async def test_a_missing_extra_and_a_missing_server(monkeypatch):
    url = f"postgres://u:secret@127.0.0.1:{(port := free_port())}/games"
    assert await refusal_of(url) == (
        f"The database postgresql://127.0.0.1:{port}/games cannot be used: no server answers at that address."
    )
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert f"{sys.executable} -m pip install asyncpg" in await refusal_of(url)


async def test_a_file_that_cannot_be_used_is_one_line_that_says_what_to_do(tmp_path, empty_file):
    assert "it is a folder" in await refusal_of(f"sqlite:///{tmp_path}")
    sound, url = empty_file.read_bytes(), f"sqlite:///{tmp_path}/games.db"
    # A file whose format is from the future is read-only even to root, who ignores permissions.
    (tmp_path / "games.db").write_bytes(sound[:18] + b"\3" + sound[19:])
    assert "must be able to write to it" in await refusal_of(url)
    [(page,)] = rows_of(url, "SELECT rootpage - 1 FROM sqlite_master WHERE name = 'requests'")
    (tmp_path / "games.db").write_bytes(sound[: page * 4096] + b"\xff" * 4096 + sound[(page + 1) * 4096 :])
    assert "it is damaged. `warroom restore`" in await refusal_of(url)


@pytest.mark.postgres
async def test_a_user_who_may_only_read(cluster, database_url):
    rows_of(database_url, "CREATE USER onlooker PASSWORD 'letmein' IN ROLE pg_read_all_data")
    url = database_url.replace(f"warroom:{cluster.password}", "onlooker:letmein")
    assert "permission denied for table requests" in await refusal_of(url)


@pytest.mark.postgres
async def test_what_a_server_refuses_is_one_line_without_the_password(cluster, database_url):
    for url, cause in [
        (database_url.replace(cluster.password, f"{cluster.password}x"), "did not accept the user and password"),
        (cluster.url("missing"), 'database "missing" does not exist'),
        (f"{database_url}?sslmode=require", "rejected SSL"),
        (f"{database_url}?sslmode=maybe", "sslmode"),
        (f"{database_url}?colour=blue", 'parameter "colour"'),
    ]:
        assert cause in (reason := await refusal_of(url))
        assert cluster.password not in reason


@pytest.mark.postgres
async def test_an_ordinary_user_with_an_awkward_password_and_a_schema_of_its_own(cluster, database_url):
    rows_of(database_url, "CREATE USER tenant PASSWORD 'p@ss/w:rd?#'")
    url = database_url.replace(f"warroom:{cluster.password}", "tenant:p@ss%2Fw:rd%3F%23")
    assert "cannot be used" in await refusal_of(url)
    rows_of(database_url, "CREATE SCHEMA own AUTHORIZATION tenant")
    async with await Warroom.open(f"{url}?schema=own&sslmode=prefer&channel_binding=prefer") as warroom:
        await warroom.lobby.start_at_once("empires", "seats=2")
    assert rows_of(database_url, "SELECT count(*) FROM own.games") == [(1,)]
