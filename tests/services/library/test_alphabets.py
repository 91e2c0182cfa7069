"""Names in other alphabets than the Latin one."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.engine.materials import Upload
from bot.services.library.inspection import Request, understand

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


def description(kind, text):
    return understand(Request(kind, Upload("own.txt", text.encode()), preview=False)).description


def test_the_maker_is_told_of_names_that_pictures_cannot_show():
    assert "they show question marks in “東京”. " in description("starmap", STARS)[-1]
    assert "question marks" not in "".join(description("roster", ROSTER))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łucznik", "Żołnierz"]),
        ("cp1250", ["Rytíř"]),
        ("cp1250", ["Íjász", "Testőr"]),
        ("cp1251", ["Витязь"]),
        ("cp1251", ["Лицар", "Їздець"]),
        ("cp1252", ["Légionnaire"]),
        ("cp1252", ["Jäger", "Schütze"]),
        ("cp1252", ["Cañón"]),
        ("cp1253", ["Οπλίτης"]),
        ("cp1254", ["Yeniçeri", "Akıncı"]),
        ("cp1257", ["Šaulys", "Kariūnas"]),
        ("cp932", ["足軽", "さむらい"]),
    ],
)
def test_a_few_names_in_a_code_page_are_read_among_much_english_and_the_guess_is_told(encoding, names):
    names = [*names, "Knight", "Archer", "Slinger", "Ogre"]
    rows = [f"{name};24;14;6;1;4;A heavy unit that holds the line" for name in names]
    text = "\r\n".join(["name;cost;health;attack;range;move;role", *rows])
    guessed, sure = (
        understand(Request("roster", Upload("own.csv", text.encode(it)), preview=False)) for it in (encoding, "utf-8")
    )
    assert [kind.name for kind in guessed.decoded().kinds] == names
    assert f"read “{names[0]}”" in guessed.notes[0] and guessed.description[1:] == sure.description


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
