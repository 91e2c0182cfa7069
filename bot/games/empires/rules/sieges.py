"""4.2 to 4.4: attacks on constructions."""

from bot.engine.events import Event
from bot.engine.prose import listed
from bot.games.empires.pieces import CONSTRUCTIONS, Construction
from bot.games.empires.rules.turn import Failed, Turn


def require_target(turn: Turn, owner: int, kind: Construction, region: str) -> None:
    before = turn.before
    if before.owner(region) != owner or not before.holdings[region].has(kind):
        raise Failed(f"{before.name(owner)} has no {CONSTRUCTIONS[kind].name} there", "4.1")
    if kind is Construction.TDA:  # 4.3
        for shield in (Construction.TOWER, Construction.CSAA):
            if before.holdings[region].finished(shield):
                raise Failed(f"a finished {CONSTRUCTIONS[shield].name} stood there when the turn began", "4.3")
        if before.force(owner, region):
            raise Failed(f"{before.name(owner)} had fleets there when the turn began", "4.3")


def repair_breaches(turn: Turn) -> None:
    """4.4: a breach lasts one turn. This clears the old ones; `strike` finds them on the board as the turn began."""
    for holding in turn.state.holdings.values():
        holding.breached = False


def report_repairs(turn: Turn) -> None:
    for region, holding in sorted(turn.state.holdings.items()):
        if turn.before.holdings[region].breached and not holding.breached:
            turn.tell(holding.owner, f"Repaired the TDA in {region}.", "4.4")


def strike(turn: Turn, topic: str, region: str, kind: Construction, attackers: list[int]) -> None:
    """An attack goes through. Several attackers on one construction count as one attack."""
    holding = turn.state.holdings[region]
    target = f"{turn.state.name(holding.owner)}'s {CONSTRUCTIONS[kind].name}"
    by = listed(map(turn.state.name, attackers))
    if kind is not Construction.TDA:
        del holding.works[kind]
        text, rule = f"{target} is destroyed by {by}.", "4.2"
    elif not turn.before.holdings[region].breached:
        holding.breached = True
        text, rule = f"{target} is breached by {by}. Another attack next turn destroys it.", "4.4"
    else:
        del turn.state.holdings[region]
        turn.destroyed_a_tda.update(attackers)
        lost = ", and the unfinished work there is lost" if holding.works else ""
        text, rule = f"{target} is destroyed by {by}. {region} is now unowned{lost}.", "4.4"
    turn.combat_report.append(Event(topic, text, rule, dice=turn.dice.untold()))
