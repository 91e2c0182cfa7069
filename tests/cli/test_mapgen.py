import json
from pathlib import Path

import pytest
from PIL import Image

from bot.engine.materials import Upload
from bot.games.minewars.content.handmade import ISLANDS
from tests.games.minewars.content.inspection import Inspection


def test_json_is_one_line_a_map_with_the_progress_bar_on_stderr(warroom):
    result = warroom("mapgen", "--seed", "4", "--radius", "8", "--cities", "4", "--count", "3", "--json")
    maps = list(map(json.loads, result.stdout.splitlines()))
    assert (result.exit_code, [Inspection(each).faults(8, 4) for each in maps]) == (0, [[], [], []])
    assert list(maps[0]) == ["tiles"]
    assert maps[0]["tiles"][0] == {"q": 0, "r": 0, "kind": "water", "region": None, "item": None}
    assert "100%" in result.stderr
    assert json.loads(warroom("mapgen", "--seed", "6", "--radius", "8", "--cities", "4", "--json").stdout) == maps[2]


def test_an_image_is_one_island_or_a_sheet(warroom):
    assert warroom("mapgen", "--radius", "6", "--image", "one.png").stdout == ""
    both = warroom("mapgen", "--radius", "6", "--count", "2", "--image", "two.png", "--json")
    assert len(both.stdout.splitlines()) == 2
    with Image.open("one.png") as one, Image.open("two.png") as two:
        assert one.width == 1600 and two.width > 1.5 * two.height


def test_by_itself_it_prints_an_island_that_can_be_uploaded(warroom):
    assert len(ISLANDS.read(Upload("island.txt", warroom("mapgen").stdout.encode())).island.cities) == 5


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--radius 6 --cities 16", "16 need a radius of 15"),
        ("--radius 0", "from 6 to 48"),
        ("--cities 0", "from 2 to 16"),
        ("--count 0", "count"),
        ("--image nowhere/a.png", "no directory nowhere"),
        ("--image a.jpg", "must end in .png"),
        ("--image a.png --count 101", "up to 100 islands"),
    ],
)
def test_bad_options_are_refused_before_anything_is_made(warroom, arguments, reason):
    result = warroom("mapgen", "--json", *arguments.split())
    assert (result.exit_code, result.stdout, list(Path().iterdir())) == (2, "", [])
    assert reason in result.stderr


def test_an_image_that_cannot_be_written_is_reported(warroom):
    Path("taken.png").mkdir()
    result = warroom("mapgen", "--radius", "6", "--image", "taken.png")
    assert result.exit_code == 2 and "I cannot write taken.png" in result.stderr
