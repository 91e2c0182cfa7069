import pytest

from bot.engine.dice import Dice
from bot.games.empires.pieces import Construction
from bot.games.registry import GAMES

GAME = GAMES["empires"]
TURN_ONE = """\
{title}
Player: Ada
Regions controlled: 6
Mining towers controlled: 1 in {home}
CSAAs controlled: 0
Fleets: 1 in {first}, 1 in {second}
Defense Fleets: 0
Capital Ship Fleets: 0
Income: +10 (+5 base, +5 Tower in {home})
Cash: 25
Technetium income: +1 (+1 Tower in {home})
Technetium: 0"""


def written(state, seat):
    block = GAME.statblocks(GAME.view(state, None, {}), {seat: "Ada"})[seat - 1]
    return "\n".join([block.title, *(f"{label}: {value}" for label, value in block.lines)])


@pytest.mark.parametrize(
    ("seat", "title", "home", "first", "second"),
    [
        (1, "The Empire: Blue", "Paradis", "North Delve", "Period Basis"),
        (2, "The Fleet: Red", "Feyth", "Paragon", "Providence"),
        (3, "The Coalition: Green", "Dekelein", "Tenal", "Venal"),
        (4, "The Swarm: Light Blue", "Syndicate", "Cache", "Fountain"),
        (5, "The Alliance: Gold", "Insmother", "Geminate", "Scalding Pass"),
        (6, "The Federation: Purple", "Oasa", "Cobalt Edge", "Etherium Reach"),
    ],
)
def test_turn_one_is_as_in_section_9(seat, title, home, first, second):
    state = GAME.setup({}, 6, Dice(b""))
    assert written(state, seat) == TURN_ONE.format(title=title, home=home, first=first, second=second)


def test_further_lines_follow_in_a_fixed_order():
    state = GAME.setup({}, 6, Dice(b""))
    state.holdings["Stain"].works[Construction.TOWER] = 1
    state.holdings["Stain"].rented = state.holdings["Querious"].breached = True
    state.holdings["Paradis"].works[Construction.CSAA] = 2
    state.factions[1].passage = {4: sorted(node[0] for node in state.map.nodes), 2: ["Period Basis"]}
    assert written(state, 1).splitlines()[12:] == [
        "Under construction: CSAA in Paradis (2 turns left), Mining Tower in Stain (1 turn left, waiting)",
        "Rented out: Stain",
        "Breached TDAs: Querious",
        "Passage granted: The Fleet (Period Basis–Providence), The Swarm (every jump node)",
    ]
