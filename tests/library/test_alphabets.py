"""Names in other alphabets than the Latin one."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.engine.content.materials import Upload
from bot.engine.content.problems import Problems
from bot.services.readings import Request, understand

STARS = """
factions = [{name = "Империя", home = "Москва"}, {name = "Σπάρτη", home = "Άργος"}]
[regions]
"Москва" = ["Орёл"]
"Άργος" = ["Орёл", "Ρόδος", "東京"]
"Орёл" = []
"Ρόδος" = []
"東京" = []
"""
ROSTER = "name,cost,health,attack,range,move\nВитязь,24,14,6,1,4\nΟπλίτης,12,6,4,4,3"


def description(kind, text, encoding="utf-8"):
    return understand(Request(kind, Upload("own.txt", text.encode(encoding)), preview=False)).description


def test_the_maker_is_told_of_names_that_pictures_cannot_show():
    assert "they show question marks in “東京”. " in description("starmap", STARS)[-1]
    assert "question marks" not in "".join(description("roster", ROSTER))


@pytest.mark.parametrize(("name", "encoding"), [("Витязь", "cp1251"), ("Οπλίτης", "cp1253")])
def test_a_name_in_another_code_page_is_refused_and_not_garbled(name, encoding):
    with pytest.raises(Problems, match=r"Row 2, column name: .* looks garbled\. Save the file as UTF-8"):
        description("roster", f"name,cost,health,attack,range,move\n{name},24,14,6,1,4", encoding)


def test_they_are_typed_in_any_case_and_without_their_accents(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stars.toml").write_text(STARS, "utf-8")
    (tmp_path / "units.csv").write_text(ROSTER, "utf-8")
    script = [
        "/new empires map=stars.toml seats=2",
        "Империя: Move 1 regular fleet from москва to ОРЕЛ",
        "Σπάρτη: Move 1 regular fleet from ΑΡΓΟΣ to ροδος. Move 1 regular fleet from αργος to 東京",
        "/new turnbased roster=units.csv first=blue",
        "Blue: Pick 2 ΟΠΛΙΤΗΣ and 1 витязь",
    ]
    answers = CliRunner().invoke(app, ["play", "--json"], input="\n".join(script)).stdout.splitlines()
    assert [order for answer in answers for order in json.loads(answer)["accepted"]] == [
        "Move 1 regular fleet from Москва to Орёл",
        "Move 1 regular fleet from Άργος to Ρόδος",
        "Move 1 regular fleet from Άργος to 東京",
        "Pick 2 Οπλίτης and 1 Витязь",
    ]
