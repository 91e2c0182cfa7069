"""Each way of writing a region map gives the same model, and one sheet corrects it."""

import pytest
from PIL import Image

from bot.content.columns import Column
from bot.content.problems import Problems
from bot.content.regions.corrections import read_sheet, write_sheet
from bot.content.regions.reading import Document, check_map, read_list, read_painting
from bot.engine.materials import Upload
from tests.support.paintings import ATLAS, saved

ROW = {1: (2,), 2: (1, 3), 3: (2,)}
LIST = Upload("", b"number,name,terrain,neighbours,gold\n1,Ash,town,2,5\n2,Brack,sea,1 3\n3,Corve,plain,2")
GOLD = Column("gold", int, default=0)


def written(text, problems):
    return Document(Upload("", text.encode()), ["ferries"], str, problems)


def test_a_painting_a_table_and_a_document_give_the_same_borders():
    image = Image.new("RGB", (300, 200))
    for at, terrain in enumerate(("city", "sea", "plain")):
        image.paste(ATLAS[terrain], (100 * at, 0, 100 * at + 100, 200))
    painted, (listed, rows) = read_painting(saved(image)), read_list(LIST, [GOLD], problems := Problems())
    document = written('[regions]\nAsh = "Brack"\nBrack = ["Ash", "Corve"]\nCorve = []', problems).map
    assert painted.neighbours == listed.neighbours == document.neighbours == ROW and not problems.found
    assert [it.terrain for it in painted.regions] == [it.terrain for it in listed.regions] == ["city", "sea", "plain"]
    assert [it.name for it in listed.regions] == [it.name for it in document.regions] == ["Ash", "Brack", "Corve"]
    assert [row[GOLD] for row in rows.values()] == [5, 0, 0] and read_painting(LIST) is None


def test_a_link_joins_what_no_border_does_and_takes_the_place_of_one():
    text = 'ferries = [["Brack", "Ash"], ["Brack", "Corve"]]\n[regions]\nAsh = "Brack"\nBrack = []\nCorve = []'
    document = written(text, problems := Problems())
    check_map(linked := document.map.linked(document.pairs("ferries")), problems)
    assert (linked.borders, linked.links, problems.found) == ((), ((2, 1), (2, 3)), [])
    check_map(document.map, problems)
    assert problems.found == ["The map is not connected: no border or jump node leads to Corve."]


def test_a_border_that_is_changed_in_either_row_is_changed():
    before, _ = read_list(LIST, [], problems := Problems())
    sheet = write_sheet("areas.csv", before, {}).data
    assert read_sheet(Upload("", sheet), before, [], problems)[0] == before
    after, _ = read_sheet(Upload("", sheet.replace(b"city,2", b"hill,3")), before, [], problems)
    assert (after.neighbours, after[1].terrain, problems.found) == ({1: (3,), 2: (3,), 3: (1, 2)}, "hill", [])


@pytest.mark.parametrize(
    ("sheet", "problem"),
    [
        ("number,borders\n1,1", "Row 2, column borders: An area cannot border itself."),
        ("number,borders\n2,9", "Row 2, column borders: The picture has no area 9."),
        ("number,name\n3,ash", "Area 3: It has the same name as area 1."),
    ],
)
def test_a_faulty_correction_is_named(sheet, problem):
    before, _ = read_list(LIST, [], problems := Problems())
    read_sheet(Upload("", sheet.encode()), before, [], problems)
    assert problems.found == [problem]
