"""5.5: what a unit does by its standing order, and the orders of a side that is fought for automatically."""

from bot.boards.hexes import Hex
from bot.boards.terrain import Terrain
from bot.games.war import forces, paths
from bot.games.war.battles import Battle, Stance, Unit
from bot.games.war.kinds import Ability, UnitTable
from bot.games.war.orders import Advance, Entrench, FallBack, HoldAndFire, UnitAction
from bot.games.war.paths import Path

HOPELESS = 5
"""An automatic side evacuates when the enemy is over this many times as strong."""
PATIENCE = 5
"""For how many rounds an automatic defender waits for the attacker to come."""


def is_lost(table: UnitTable, battle: Battle, seat: int) -> bool:
    """Whether a side is hopelessly outmatched, or is the weaker and can harm nothing that is left."""
    ours, theirs = battle.fighting(seat), battle.fighting(battle.foe(seat).seat)
    strength, against = (sum(table.worth(unit.force) for unit in units) for units in (ours, theirs))
    if strength >= against or battle.round == 1:
        return False
    kinds, targets = ([table.by_name[name] for unit in units for name in unit.force] for units in (ours, theirs))
    return strength * HOPELESS < against or not any(kind.ratio(target) for kind in kinds for target in targets)


def automatic(table: UnitTable, battle: Battle, unit: Unit) -> UnitAction:
    """An attacker advances. A defender digs in while no enemy is near, waits, and in the end goes to find them."""
    if is_lost(table, battle, unit.seat):
        return FallBack(unit.number)
    if unit.seat == battle.attacker.seat or battle.round > PATIENCE:
        return Advance(unit.number)
    gap = min((unit.place.distance(enemy.place) for enemy in battle.fighting(battle.attacker.seat)), default=0)
    if not unit.entrenched and gap > 4 and forces.can_dig(table, unit.force, battle.field.ground[unit.place]):
        return Entrench(unit.number)
    return HoldAndFire(unit.number)


class Guide:
    """Finds the ways of one side's units for one round, so that no two of them want the same hex."""

    def __init__(self, table: UnitTable, battle: Battle, seat: int, ordered: dict[int, Path]) -> None:
        """`ordered` has the side's own moves, and nothing of the enemy's."""
        self.table, self.battle = table, battle
        self.enemies = battle.fighting(battle.foe(seat).seat)
        self.taken = {ordered[unit.number][-1] if unit.number in ordered else unit.place for unit in battle.units}
        self._charts: dict[tuple[frozenset[Terrain], tuple[Hex, ...], int], dict[Hex, int]] = {}

    def lead(self, units: list[Unit]) -> dict[int, Path]:
        """The front goes first, to make room."""
        ways = {}
        for unit in sorted(units, key=self._gap):
            if (chart := self._chart_for(unit)) and chart.get(unit.place) != 0:
                self.taken.discard(unit.place)
                ways[unit.number] = self._best_way(unit, chart)
                self.taken.add(ways[unit.number][-1])
        return {number: way for number, way in ways.items() if len(way) > 1}

    def _gap(self, unit: Unit) -> int:
        return min((unit.place.distance(enemy.place) for enemy in self.enemies), default=0)

    def _chart_for(self, unit: Unit) -> dict[Hex, int] | None:
        """The steps from each hex to where it wants to be. None if it stays."""
        field = self.battle.field
        if unit.stance is Stance.FALL_BACK:
            return self._chart(unit, tuple(filter(field.on_rim, field.ground)), 0)
        if unit.goal:
            # If it can never stand on the hex, it gets as near as it can.
            charts = (self._chart(unit, (unit.goal,), radius) for radius in range(sum(field.field)))
            return next((chart for chart in charts if unit.place in chart), None)
        for reach, prey in self._prey(unit):
            gap = min(map(unit.place.distance, prey))
            # Two that step into the hex between them both stop short, for ever: so every other round one waits.
            if gap <= reach or (gap == reach + 1 and unit.seat == self.battle.defender.seat and self.battle.round % 2):
                return None
            if unit.place in (chart := self._chart(unit, prey, reach)):
                return chart
        return None

    def _prey(self, unit: Unit) -> list[tuple[int, tuple[Hex, ...]]]:
        """The ranges at which it could fight, and whom. First is the longest at which most of its strength can fire."""
        table, refuelled = self.table, paths.is_refuelled(self.table, self.battle, unit.seat)
        options = []
        for kind, count in table.groups(unit.force):
            victims = [one for one in self.enemies if any(kind.ratio(table.by_name[name]) for name in one.force)]
            if victims:
                # Missiles fire seldom and from anywhere, so they do not hold the others back.
                weight = 1 if Ability.MISSILE in kind.abilities else count * kind.worth
                options.append((forces.reach(kind, refuelled), weight, tuple(one.place for one in victims)))
        options.sort(key=lambda option: -option[0])
        total, firing, ranked = sum(weight for _, weight, _ in options), 0, []
        for reach, weight, prey in options:
            firing += weight
            ranked.append((reach, prey))
            if 3 * firing >= 2 * total:
                break
        return ranked[::-1]

    def _chart(self, unit: Unit, centres: tuple[Hex, ...], radius: int) -> dict[Hex, int]:
        key = (forces.barred(self.table, unit.force), centres, radius)
        if key not in self._charts:
            goals = dict.fromkeys(place for centre in centres for place in centre.within(radius))
            self._charts[key] = paths.distances(self.battle.field, key[0], goals)
        return self._charts[key]

    def _best_way(self, unit: Unit, chart: dict[Hex, int]) -> Path:
        """As near as it can get; among equals, the best shelter, and then the fewest steps."""
        table, ground = self.table, self.battle.field.ground
        routes = paths.routes(table, self.battle, unit, paths.allowance(table, self.battle, unit))
        free = [place for place in routes if place not in self.taken and place in chart] or [unit.place]
        nearest = min(chart.get(place, 0) for place in free)
        best = [place for place in free if chart.get(place, 0) == nearest]
        return routes[min(best, key=lambda place: forces.exposure(table, unit.force, ground[place]))]
