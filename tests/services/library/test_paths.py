"""On the command line, an option takes a path."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.engine.errors import Refusal
from bot.games.registry import GAMES
from bot.services.library.files import options_with_files
from tests.support.content import MUSKETS, example, painting


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "club/My Maps").mkdir(parents=True)
    (tmp_path / "club/My Maps/Towers, v2.TXT").write_bytes(example("board").data)
    (tmp_path / "Units.csv").write_bytes(example("roster").data)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_script_finds_files_beside_it_and_in_the_working_directory(folder):
    lines = [
        '/new turnbased map="my maps\\towers, V2.txt" roster=Units.csv',
        "Blue: Pick 1 Knight",
        "/new war map=no.png",
    ]
    (folder / "club/game.txt").write_text("\n".join([lines[0] + " first=blue", *lines[1:]]))
    result = CliRunner().invoke(app, ["play", "club/game.txt", "--json"])
    new, pick, missing = map(json.loads, result.stdout.splitlines())
    assert new["ok"] and "Two Towers" in new["text"] and pick["ok"]
    assert f"no file “no.png” in {folder / 'club'} or {folder}" in missing["text"]


def test_simulate(folder):
    arguments = ["simulate", "turnbased", "map=club/My Maps/Towers, v2.TXT", "turns=1", "--games", "1", "--json"]
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 0 and json.loads(result.stdout)["games"] == 1


def test_a_painting_with_its_sheet_and_an_army_with_its_table(folder):
    for name, data in (
        ("W.png", painting().data),
        ("fix.csv", b"number,name\n3,Avalon"),
        ("u.csv", example("units").data),
        MUSKETS,
    ):
        (folder / name).write_bytes(data)
    options, supplies = options_with_files(GAMES["war"], f"army=muskets.txt map={folder}/W.png+fix.csv units=u.csv")
    assert [options[name] for name in ("map", "units", "army")] == ["w.png", "u.csv", "muskets.txt"]
    assert supplies.brought["map", None].map.area(3).name == "Avalon"
    assert supplies.brought["army", None].troops == (("Musketeer", 9000), ("Cannon", 40))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("map=Units.csv", "map=Units.csv: "),
        ("map=club", "no file “club”"),
        ("map=a\0b", "no file"),
        ("map=" + "x/" * 3000, "no file"),
    ],
    ids=["another kind", "a folder", "no path at all", "too long"],
)
def test_a_path_that_will_not_do(folder, options, reason):
    with pytest.raises(Refusal, match=reason):
        options_with_files(GAMES["turnbased"], options)
