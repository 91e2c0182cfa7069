"""PostgreSQL over TLS, on a cluster that takes nothing else."""

import shutil
import subprocess

import pytest

from bot.engine.errors import Refusal
from bot.services.operations.backups.making import back_up
from bot.services.operations.shard_lease import take_charge
from bot.services.operations.shards import UNSHARDED
from bot.services.warroom import Warroom
from tests.support.databases import HOST, Cluster

pytestmark = [pytest.mark.postgres, pytest.mark.xdist_group("tls")]


def certificate(folder, name, *more):
    """Signed by itself."""
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", f"{name}.key")
    command = ["openssl", "req", "-x509", *key, "-out", f"{name}.crt", "-subj", f"/CN={name}", *more]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def secure():
    """The database `postgres` also wants a certificate of its client."""
    with Cluster() as cluster:
        data = cluster.folder / "data"
        certificate(data, "server", "-addext", f"subjectAltName=IP:{HOST}")
        certificate(data, "warroom")
        shutil.chown(data / "server.key", data.owner())
        rules = (f"hostssl postgres all {HOST}/32 cert", f"hostssl migrated all {HOST}/32 password")
        (data / "pg_hba.conf").write_text("\n".join(rules))
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl=on\nssl_ca_file='warroom.crt'\n")
        cluster.stop()
        cluster.start()
        yield cluster


@pytest.fixture
def url(secure, monkeypatch, tmp_path):
    monkeypatch.chdir(secure.folder / "data")
    monkeypatch.setenv("HOME", str(tmp_path))
    return secure.url("migrated")


@pytest.mark.parametrize("query", ["", "ssl=true", "sslmode=require", "sslmode=verify-full&sslrootcert=server.crt"])
async def test_the_lease_the_games_and_a_backup_all_use_it(url, tmp_path, query):
    async with take_charge(url := f"{url}?{query}", UNSHARDED) as lease, await Warroom.open(url, lease=lease) as bot:
        game = await bot.lobby.start_at_once("empires", "seats=2")
        assert await back_up(url, tmp_path / "it.db") == game.id


@pytest.mark.parametrize("trust", ["sslrootcert=server.crt", "sslrootcert=system"])
async def test_a_clients_certificate(secure, url, monkeypatch, trust):
    monkeypatch.setenv("SSL_CERT_FILE", "server.crt")
    url = f"{secure.url('postgres')}?sslmode=verify-full&{trust}"
    with pytest.raises(Refusal, match="requires a valid client certificate"):
        await Warroom.open(url)
    await (await Warroom.open(f"{url}&sslcert=warroom.crt&sslkey=warroom.key")).close()


@pytest.mark.parametrize(
    ("host", "query", "cause"),
    [
        (HOST, "sslmode=disable", "no encryption"),
        (HOST, "sslmode=verify-full", "add sslrootcert=system to the URL"),
        (HOST, "sslmode=verify-full&sslrootcert=system", "its certificate is not trusted (self-signed certificate)"),
        (HOST, "sslmode=verify-ca&sslrootcert=warroom.crt", "its certificate is not trusted"),
        ("localhost", "sslmode=verify-full&sslrootcert=server.crt", "not valid for 'localhost'"),
        (HOST, "sslmode=verify-full&sslrootcert=lost.crt", "sslrootcert names lost.crt, which is not a file"),
    ],
)
async def test_a_server_that_is_not_trusted_is_refused_with_the_cause(secure, url, host, query, cause):
    with pytest.raises(Refusal) as refusal:
        await Warroom.open(f"{url.replace(HOST, host)}?{query}")
    assert cause in refusal.value.reason and secure.password not in refusal.value.reason
