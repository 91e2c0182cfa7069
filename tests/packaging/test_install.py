"""Warroom as someone gets it who has no checkout. These need a package index, so `make test` leaves them out."""

import os
import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest
from PIL import Image

pytestmark = pytest.mark.install

PACKAGES = ("assets", "bot", "cogs", "migrations", "models")
LOAD_EVERYTHING = f"""
import importlib, pkgutil, sys
for package in map(importlib.import_module, {PACKAGES}):
    assert package.__file__.startswith(sys.prefix), package.__file__
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if module.name != "migrations.env":  # alembic runs this one; the demo does that
            importlib.import_module(module.name)
"""


def run(*command, cwd):
    hidden = ("PYTHONPATH", "DISCORD_TOKEN", "DATABASE_URL", "GIT_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """Built by way of the source distribution, so that is tested too."""
    out = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", out, source, cwd=out)
    return str(next(out.glob("*.whl")))


@pytest.fixture(scope="module")
def git_url(source):
    git = ("git", "-c", "user.name=Warroom", "-c", "user.email=warroom@example.invalid", "-c", "commit.gpgsign=false")
    run(*git, "init", cwd=source)
    run(*git, "add", "pyproject.toml", "README.md", "LICENSE", *PACKAGES, cwd=source)
    run(*git, "commit", "--message", "Warroom", cwd=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_holds_every_module_asset_and_migration_and_nothing_else(source, wheel):
    files = (path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file())
    expected = {path.relative_to(source).as_posix() for path in files}
    assert {"assets/fonts/OFL.txt", "migrations/versions/v1_first_tables.py"} <= expected
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """One environment for both origins, since the dependencies take most of the time."""
    venv.create(folder := tmp_path_factory.mktemp("env"), with_pip=True)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git_url"])
def test_the_demo_runs_from_an_installed_copy(origin, programs, source, tmp_path, request):
    package = request.getfixturevalue(origin)
    run(programs / "pip", "uninstall", "--yes", "warroom", cwd=tmp_path)
    run(programs / "pip", "install", "--no-compile", "--constraint", source / "constraints.txt", package, cwd=tmp_path)

    printed = run(programs / "warroom", "demo", "--out", "maps", cwd=tmp_path)

    assert "Regions controlled: 6" in printed
    assert "Something went wrong" not in printed
    maps = sorted((tmp_path / "maps").glob("*.png"))
    assert len({path.read_bytes() for path in maps}) == len(maps) > 2
    with Image.open(maps[-1]) as last:
        assert last.width == 1600
    run(programs / "python", "-c", LOAD_EVERYTHING, cwd=tmp_path)  # the bot needs no development tool either
