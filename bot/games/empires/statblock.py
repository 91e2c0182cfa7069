"""Section 9: the statblock."""

from collections.abc import Iterator, Mapping

from bot.drawing.palette import SIDE_COLOURS
from bot.engine.contract import Statblock
from bot.engine.prose import counted, listed
from bot.games.empires.income import cash_income, technetium_income
from bot.games.empires.pieces import CONSTRUCTIONS, Construction, Fleet
from bot.games.empires.state import State


def statblocks(board: State, players: Mapping[int, str]) -> list[Statblock]:
    return [_statblock(board, seat, players.get(seat, "nobody")) for seat in sorted(board.factions)]


def _statblock(board: State, seat: int, player: str) -> Statblock:
    faction = board.factions[seat]
    lines = (
        ("Player", player),
        ("Regions controlled", str(len(board.regions_of(seat)))),
        ("Mining towers controlled", _constructions(board, seat, Construction.TOWER)),
        ("CSAAs controlled", _constructions(board, seat, Construction.CSAA)),
        ("Fleets", _fleets(board, seat, Fleet.REGULAR)),
        ("Defense Fleets", _fleets(board, seat, Fleet.DEFENSE)),
        ("Capital Ship Fleets", _fleets(board, seat, Fleet.CAPITAL)),
        ("Income", str(cash_income(board, seat))),
        ("Cash", str(faction.cash)),
        ("Technetium income", str(technetium_income(board, seat))),
        ("Technetium", str(faction.technetium)),
        *((label, text) for label, text in _further_lines(board, seat) if text),
    )
    return Statblock(seat, f"{faction.name}: {faction.colour}", SIDE_COLOURS[faction.colour], lines)


def _constructions(board: State, seat: int, kind: Construction) -> str:
    regions = [region for region in board.regions_of(seat) if board.holdings[region].finished(kind)]
    return ", ".join(f"1 in {region}" for region in regions) or "0"


def _fleets(board: State, seat: int, kind: Fleet) -> str:
    forces = board.forces_of(seat)
    return ", ".join(f"{force[kind]} in {region}" for region, force in forces.items() if force[kind]) or "0"


def _further_lines(board: State, seat: int) -> Iterator[tuple[str, str]]:
    faction = board.factions[seat]
    holdings = {region: board.holdings[region] for region in board.regions_of(seat)}
    work = (
        f"{CONSTRUCTIONS[kind].name} in {region} ({counted(turns, 'turn')} left{', waiting' if held.rented else ''})"
        for region, held in holdings.items()
        for kind in Construction
        if (turns := held.works.get(kind))
    )
    yield "Under construction", ", ".join(work)
    yield "Rented out", ", ".join(region for region, held in holdings.items() if held.rented)
    yield "Breached TDAs", ", ".join(region for region, held in holdings.items() if held.breached)
    grants = sorted(faction.passage.items())
    yield "Passage granted", ", ".join(f"{board.name(other)} ({_nodes(board, ends)})" for other, ends in grants)
    yield "Out of the game", "" if faction.out is None else f"since turn {faction.out}"


def _nodes(board: State, ends: list[str]) -> str:
    if len(ends) == len(board.map.nodes):
        return "every jump node"
    return listed("–".join(node) for node in sorted(board.map.nodes) if node[0] in ends)
