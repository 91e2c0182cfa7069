"""The checks on what may import what, and proof that each can fail."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

PURE = ("bot/games", "bot/engine", "bot/language", "bot/content", "bot/boards", "bot/drawing")

# For each contract, a file and an import in it that breaks that contract.
BREACHES = {
    "Imports run one way": ("bot/boards/breach.py", "bot.games.empires.pieces"),
    "The reader knows no game, and of the engine only its plainest parts": (
        "bot/language/breach.py",
        "bot.engine.orders",
    ),
    "Nothing at or below the services knows Discord": ("bot/services/chat.py", "discord"),
    "Games touch no database and no clock": ("bot/games/empires/breach.py", "time"),
    "Only the services reach the database": ("cogs/breach.py", "models.tables"),
    "The models know nothing of the bot": ("models/breach.py", "bot.engine.prose"),
    "The services reach games only through the registry": ("bot/services/breach.py", "bot.games.empires.pieces"),
    "No game imports another": ("bot/games/other/__init__.py", "bot.games.empires.pieces"),
}


def test_every_import_contract_can_be_broken(source):
    contracts = tomllib.loads((source / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    assert [contract["name"] for contract in contracts] == list(BREACHES)
    for file, module in BREACHES.values():
        (source / file).parent.mkdir(exist_ok=True)
        (source / file).write_text(f"import {module}\n")

    linter = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([linter, "--no-cache"], cwd=source, capture_output=True, text=True)

    report = " ".join(done.stdout.split())
    assert done.returncode == 1
    for name, (file, module) in BREACHES.items():
        assert f"{name} BROKEN" in report
        assert f"{file.removesuffix('.py').removesuffix('/__init__').replace('/', '.')} -> {module}" in report


def chance_from_outside(code):
    """The lines that use the global generator, or seed one from the system. `Random(seed)` is the only way in."""
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names=names) if any(alias.name == "random" for alias in names):
                yield node.lineno
            case ast.ImportFrom(module="random", names=names) if [ast.unparse(each) for each in names] != ["Random"]:
                yield node.lineno
            case ast.Call(func=ast.Name("Random"), args=[] | [ast.Constant(None)]):
                yield node.lineno
            case ast.Attribute(attr="urandom") | ast.alias(name="urandom"):
                yield node.lineno


def test_nothing_at_or_below_the_games_uses_the_global_random_generator(pytestconfig):
    files = [file for package in PURE for file in (pytestconfig.rootpath / package).rglob("*.py")]
    assert len(files) > 30
    assert [f"{file}:{line}" for file in files for line in chance_from_outside(file.read_bytes())] == []


@pytest.mark.parametrize(
    "code",
    [
        "import random",
        "import math, random as luck",
        "from random import Random, choice",
        "def roll():\n from random import randint",
        "from random import Random\nRandom().random()",
        "import os\nos.urandom(4)",
    ],
)
def test_the_check_on_chance_can_fail(code):
    assert list(chance_from_outside(code))
