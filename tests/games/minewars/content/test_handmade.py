import re
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from openpyxl import Workbook

from bot.boards.hexes import Hex
from bot.engine.errors import Refusal
from bot.engine.materials import Upload
from bot.games.minewars.content.generator import generate, stocked
from bot.games.minewars.content.handmade import ISLANDS, as_json, write_island
from tests.games.minewars.content.inspection import Inspection

TERRAIN = """\
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
~ . . . . F F . . . . ~
~ . C . . . . . . C . ~
~ . . . . . . . . . . ~
~ + + . . . . . . + + ~
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
"""
REGIONS = """\
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
~ 7 7 7 7 7 7 x x x x ~
~ 7 7 7 7 7 x x x x x ~
~ 7 7 7 7 7 x x x x x ~
~ 7 7 7 7 7 x x x x x ~
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
"""


def read(text, encoding="utf-8"):
    return ISLANDS.read(Upload("island.txt", text.encode(encoding)))


def edited(grid, **cells):
    rows = [line.split() for line in grid.splitlines()]
    for name, symbol in cells.items():
        rows[Hex.named(name).row][Hex.named(name).column] = symbol
    return "".join(" ".join(row) + "\n" for row in rows)


def with_regions(**cells):
    return f"{TERRAIN}regions:\n{edited(REGIONS, **cells)}"


def with_items(**cells):
    return f"{TERRAIN}items:\n{edited(TERRAIN, **cells)}"


def test_the_shipped_island_is_as_sound_as_a_generated_one_and_differs_only_in_its_items():
    chart = ISLANDS.standard("twin-lakes")
    first, second = stocked(chart, 1), stocked(chart, 2)
    assert Inspection(as_json(first)).faults(12, 6) == ["1 fertile by water"]  # a maker may put it anywhere
    assert (chart.items, first.island) == ("", second.island) and first.items != second.items
    assert read(write_island(chart)) == chart


def test_a_generated_island_reads_back():
    chart = generate(5, 10, 5)
    again = read(write_island(chart))
    assert (again.island.kinds, again.items) == (chart.island.kinds, chart.items)

    def provinces(island):
        return [island.cities[n - 1].name for n in map(island.region, island.field.hexes()) if n]

    assert provinces(again.island) == provinces(chart.island)


def test_regions_are_kept_if_given_and_otherwise_made_even():
    assert read(with_regions()).island.regions == "".join(REGIONS.split()).translate(str.maketrans("~7x", ".ab"))
    assert "move a city or a cluster" in "".join(ISLANDS.describe(read(with_regions())))
    computed = read(edited(TERRAIN, G2="."))
    assert Inspection(as_json(computed)).ratio <= 1.1
    assert "move a city" not in "".join(ISLANDS.describe(computed))


def test_given_items_are_kept_and_the_preview_hides_them():
    chart = read(with_items(F4="*", B5="O"))
    assert {Hex(*at).name: item for at, item in Inspection(as_json(chart)).item.items() if item} == {
        "F4": "mine",
        "B5": "decoy",
    }
    assert stocked(chart, 1) == chart
    assert set(stocked(read(with_items()), 1).items) == {"."}
    assert ISLANDS.preview(chart) == ISLANDS.preview(read(TERRAIN))


def test_cities_are_named_row_by_row():
    assert [(city.name, city.place.name) for city in read(TERRAIN).island.cities] == [("Oakmere", "C3"), ("Tarn", "J3")]
    assert [city.name for city in read(f"Cities: Port  Éire; King's Lynn\n{TERRAIN}").island.cities] == [
        "Port Éire",
        "King's Lynn",
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TERRAIN.replace(" ", ""), "utf-8-sig"),
        (TERRAIN.lower().replace("\n", "\r\n"), "utf-16"),
        (TERRAIN.replace(" ", ";"), "cp1252"),
        (f"My little island\nname: Mine\n\n// a note\n{TERRAIN}\n", "utf-8"),
        (TERRAIN.replace(" ", ",").replace("F", "Forest").replace("~", "water"), "utf-8"),
        ("\n".join(line.removesuffix(" ~") for line in TERRAIN.splitlines()[:-1]), "utf-8"),
    ],
)
def test_it_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text, encoding) == read(TERRAIN)


def test_it_reads_from_a_spreadsheet():
    book, file = Workbook(), BytesIO()
    for line in ["cities: Oakmere Tarn", *with_regions().splitlines()]:
        book.active.append(line.split())
    book.save(file)
    assert ISLANDS.read(Upload("island.xlsx", file.getvalue())) == read(with_regions())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (edited(TERRAIN, C2="~"), "Cell C3: All six neighbours of a city must be land, but C2 is water"),
        (edited(TERRAIN, C4="M"), "Cell C3: .* but C4 is mountain"),
        (edited(TERRAIN, F3="~", F4="~", F5="~"), r"Cell B2: This land \(16 tiles\) cannot be reached on foot"),
        (edited(TERRAIN, F3="M", F4="M", F5="M"), "Cell B2: .* cannot be reached on foot"),
        (TERRAIN + "~ ~ M ~ ~ ~ ~ ~ ~ ~ ~ ~\n", "Cell C7: This mountain touches no land"),
        (edited(TERRAIN, A3=".", E1="."), "water all around, and E1 and A3 are on the edge"),
        (edited(TERRAIN, J3="."), "from 2 to 16 cities.* has 1"),
        (edited(TERRAIN, E4="C"), "Cell E4: .* two tiles between it and the one at C3"),
        (edited(TERRAIN, F4="?"), "Cell F4: “\\?” means nothing"),
        (f"cities: Ayr\n{TERRAIN}", "1 name, for 2 on the map"),
        (f"cities: Ayr, AYR\n{TERRAIN}", "Two cities are called"),
        (f"cities: Ayr, Strike\n{TERRAIN}", "“Strike” is a word that orders use"),
        (f"cities: Ayr, Salt and Pepper\n{TERRAIN}", "has “and”, a word that orders use"),
        (f"cities: Ayr, K12\n{TERRAIN}", "“K12” must be 3 to 18 letters"),
        (f"cities: Ayr, @everyone\n{TERRAIN}", "no digits or signs"),
        (with_regions(F4="~"), "F4 is in none"),
        (with_regions(F4="q"), "Cell F4: Region q has no city"),
        (with_regions(K5="7"), "Cell K5: This part of region 7 is cut off"),
        (with_regions(G2="x"), "Cell F2: .* must lie in one region"),
        (with_regions(D3="x"), "Cell C3: A city's six neighbours .* D3 is not"),
        (with_regions().replace("x", "7"), "Cell J3: This city and the one at C3 are both in region 7"),
        (with_regions(F4="!"), "Under regions: Cell F4"),
        (with_regions()[:-24], "Under regions: This grid is 12 by 5 cells, and the island's is 12 by 6"),
        (with_items(C2="*"), "Cell C2: A mine may not lie next to a city"),
        (with_items(F2="o"), "Cell F2: A decoy must lie on land, and this tile is forest"),
        ("~" * 101, "larger than the limit"),
        ("~~~\n~~~", "has none"),
    ],
)
def test_a_fault_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


def test_every_fault_comes_at_once():
    with pytest.raises(Refusal, match="3 problems"):
        read(f"cities: Ayr, Done\n{edited(TERRAIN, C2='~')}items:\n{edited(TERRAIN, A1='*')}")


def test_any_damage_gives_a_playable_island_or_a_refusal():
    rng, read_well = Random(5), 0
    for _ in range(400):
        text = list(rng.choice([TERRAIN, with_regions(), with_items(F4="*")]))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text))
            text[at] = rng.choice("~.+FMCx7*" if text[at] not in " \n" else [text[at]] * 9 + ["", "\n", ",", ":"])
        try:
            chart = stocked(read("".join(text)), 0)
        except Refusal:
            continue
        read_well += 1
        faults = Inspection(as_json(chart)).faults(20, len(chart.island.cities))
        assert not [rule for rule in faults if re.match("2.2|2.4 on|2.5 where|3.[123]|3.4 connected", rule)], text
    assert read_well > 20


def test_the_example_in_the_docs_is_playable():
    page = (Path(__file__).parents[4] / "docs/running/islands.md").read_text(encoding="utf-8")
    chart = read(re.search("```island\n(.*?)```", page, re.DOTALL)[1])
    assert (len(chart.island.cities), chart.items) == (3, "")
    assert Inspection(as_json(chart)).ratio <= 1.1


@pytest.mark.parametrize("effort", [0, 300, 3000])
def test_regions_are_sound_wherever_trade_runs_out_of_effort(monkeypatch, effort):
    terrain = write_island(generate(1, 13, 8)).partition("regions:")[0]
    monkeypatch.setattr("bot.games.minewars.content.regions._EFFORT", effort)
    faults = Inspection(as_json(stocked(read(terrain), 0))).faults(13, 8)
    assert set(faults) <= {"3.4 fair", "3.4 compact", "3.4 no tendrils"}
    assert effort or faults
