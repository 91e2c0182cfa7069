"""Section 6: the statblock. A nation's own lists every kind; other nations' large forces are summed by class."""

from collections.abc import Callable, Iterator, Mapping

from bot.drawing.palette import SIDE_COLOURS
from bot.engine.contract import Statblock
from bot.engine.prose import counted, listed
from bot.games.war import forces, logistics
from bot.games.war.battles import Battle, Stance, Unit
from bot.games.war.kinds import Force, minus
from bot.games.war.state import BUILDING_TURNS, Contingent, Stage, State

Words = Callable[[Force], str]


def statblocks(board: State, players: Mapping[int, str], viewer: int | None = None) -> list[Statblock]:
    blocks = []
    for seat in sorted(board.nations):
        colour = board.name(seat)
        words = board.table.text if seat == viewer else lambda force: forces.brief(board.table, force)
        lines = (("Player", players.get(seat, "nobody")), *_nation(board, seat, words), *_ledger(board, seat, words))
        blocks.append(Statblock(seat, colour, SIDE_COLOURS[colour], tuple(line for line in lines if line[1])))
    return blocks


def _nation(board: State, seat: int, words: Words) -> Iterator[tuple[str, str]]:
    nation, table = board.nations[seat], board.table
    yield "Allies", listed(board.name(other) for other in board.playing if other != seat and board.allied(seat, other))
    if nation.out is not None:
        yield "Out of the war", f"since turn {nation.out}"
        return
    cities = listed(map(str, board.cities_of(seat)), most=20) or "none"
    yield "Cities", f"{cities} ({counted(len(board.areas_of(seat)), 'area')} in all)"
    yield "Fighting strength", f"{board.strength(seat):,}"
    yield "Armistice", "offered" if nation.offers_armistice else ""
    for contingent in board.armies(seat):
        state = "; ".join(_condition(board, contingent))
        # Both sides need every kind, to choose targets and to deploy.
        engaged = board.stage in (Stage.ENGAGEMENT, Stage.FIELDING) and board.battle_in(contingent.area)
        force = table.text(contingent.force) if engaged else words(contingent.force)
        yield f"{contingent.name} in {contingent.area}", force + (f" ({state})" if state else "")
    works = [(area, board.defenses[area]) for area in sorted(board.defenses) if board.defenses[area].seat == seat]
    yield "Defenses", "; ".join(f"{table.text(defenses.force)} in {area}" for area, defenses in works)
    for battle in board.battles_of(seat):
        for unit in (unit for unit in battle.units if unit.seat == seat):
            text = f"{table.text(unit.force)} ({'; '.join(_posture(board, battle, unit))})"
            yield f"Unit {unit.number} on {unit.place.number} in {battle.area}", text


def _condition(board: State, contingent: Contingent) -> Iterator[str]:
    battle, table = board.battle_in(contingent.area), board.table
    if battle:
        yield "in battle"
    cut_off = (
        battle.party(contingent.seat).cut_off
        if battle
        else logistics.is_cut_off(board, contingent.seat, contingent.area)
    )
    if weak := logistics.weakened(board, contingent, cut_off):
        yield f"{'encircled' if cut_off else 'short of supplies'}: {weak} forces at half strength"
    elif cut_off:
        yield "encircled, but has its own supplies"
    if contingent.disorganised_until >= board.turn:
        yield f"disorganised until turn {contingent.disorganised_until} ends"
    if contingent.building is not None:
        yield f"building, {contingent.building} of {BUILDING_TURNS} turns"
    if contingent.missiles_ready > board.turn:
        yield f"missiles ready in turn {contingent.missiles_ready}"
    if lost := table.worth(minus(contingent.full, contingent.force)):
        left = table.worth(contingent.force)
        yield f"{100 * left // (left + lost)}% of full strength"
    for seat in sorted(contingent.prisoners):
        yield f"guards {forces.summary(table, contingent.prisoners[seat])} of {board.name(seat)}"


def _posture(board: State, battle: Battle, unit: Unit) -> Iterator[str]:
    if unit.surrendered:
        yield "surrendered"
    elif battle.party(unit.seat).auto:
        yield "automatic"
    elif unit.stance is Stance.ADVANCE and not forces.is_fixed(board.table, unit.force):
        yield f"advancing on {unit.goal.number if unit.goal else 'the enemy'}"
    else:
        yield "evacuating" if unit.stance is Stance.FALL_BACK else "holding"
    if unit.dug:
        yield "entrenched" if unit.entrenched else "entrenching"
    if unit.disorganised_until >= battle.round:
        yield f"disorganised until round {unit.disorganised_until} ends"
    for kind, _ in board.table.groups(unit.force):
        if (ready := unit.resting.get(kind.name, 0)) > battle.round:
            yield f"{kind.plural} ready in round {ready}"
    if unit.captives:
        yield f"guards {board.table.text(unit.captives)}"


def _ledger(board: State, seat: int, words: Words) -> Iterator[tuple[str, str]]:
    """1.1: the list is the reserve, the field, the prisoners and the dead."""
    nation = board.nations[seat]
    yield "Army list", words(nation.army_list)
    yield "Reserve", words(nation.reserve)
    for label, force in (
        ("In the field", board.fielded(seat)),
        ("Taken prisoner", board.imprisoned(seat)),
        ("Dead", nation.dead),
    ):
        yield label, words(force) if force else "none"
