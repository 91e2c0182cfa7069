"""Space Empires boards made to order, for pictures."""

from random import Random

from bot.games.empires.content.reading import load
from bot.games.empires.pieces import Construction, Force
from bot.games.empires.state import Faction, Holding, Settings, State, Trail

MAP = load("standard")


def opening(arms=range(6)):
    board = State(Settings(), 1, {}, {}, {})
    for seat, arm in enumerate((MAP.starts[index] for index in arms), 1):
        board.factions[seat] = Faction(arm.faction, arm.colour, arm.home, 25, 0)
        board.holdings |= {region: Holding(seat) for region in arm.regions}
        board.holdings[arm.home].works = {Construction.TOWER: 0}
        for gate in arm.fleets:
            board.set_force(seat, gate, Force(regular=1))
    return board


def late_game(seed):
    """Busier than a real game gets: most regions are built up and garrisoned, and many are fought over."""
    rng = Random(seed)
    board = opening()
    board.turn = 30 + seed
    for region in MAP.names:
        owners = [owner for other in MAP.neighbours(region) if (owner := board.owner(other))] or [1]
        if region not in board.holdings or rng.random() < 0.2:
            board.holdings[region] = Holding(rng.choice(owners))
        holding = board.holdings[region]
        for kind in (Construction.TOWER, Construction.CSAA)[: rng.randrange(3)]:
            holding.works[kind] = rng.choice((0, 0, 0, 1))
        holding.rented, holding.breached = rng.random() < 0.15, not holding.works and rng.random() < 0.25
        if rng.random() < 0.75:
            force = Force(rng.randint(1, 24), rng.choice((0, 0, 2, 11)), rng.choice((0, 0, 0, 3)))
            board.set_force(holding.owner, region, force)
        for seat in rng.sample(owners, min(len(owners), rng.choice((0, 0, 0, 1, 2)))):
            board.set_force(seat, region, Force(rng.randint(1, 12), 0, rng.choice((0, 0, 1))))
        for seat in board.present(region):
            if rng.random() < 0.5:
                origin = rng.choice(MAP.neighbours(region))
                moved = Force(board.force(seat, region).regular)
                board.trails.append(Trail(seat, origin, region, moved, retreat=rng.random() < 0.15))
        if len(board.present(region)) > 1 or holding.breached:
            board.battles.append(region)
    return board


def crammed(count=999):
    """Everything that a region can hold, in every region."""
    board = opening()
    for region in MAP.names:
        board.holdings[region] = Holding(board.owner(region) or 1, {Construction.TOWER: 1, Construction.CSAA: 2})
        board.holdings[region].rented = board.holdings[region].breached = True
        board.fleets[region] = dict.fromkeys(board.factions, Force(count, count, count))
    board.battles = list(MAP.names)
    return board
