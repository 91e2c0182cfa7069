import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app


@pytest.fixture(autouse=True)
def empty_directory(tmp_path, monkeypatch):
    """With no token anywhere, so that no test can reach Discord."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL"):
        monkeypatch.setenv(name, "")  # so that whatever a .env sets is undone afterwards
        monkeypatch.delenv(name)


@pytest.fixture
def warroom():
    return lambda *arguments, stdin=None: CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)


@pytest.fixture
def play(warroom):
    def answers(script, *arguments):
        result = warroom("play", "--json", *arguments, stdin=script)
        assert result.exit_code == 0
        return [json.loads(line) for line in result.stdout.splitlines()]

    return answers
