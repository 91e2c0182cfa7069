"""2.2: who really moves, when every contingent sets out at once. A contingent is known by the area that it leaves."""

from bot.games.war.state import Contingent
from bot.games.war.step import Step


class Traffic:
    def __init__(self, step: Step, wishes: dict[int, int], peaceful: bool = False) -> None:
        """`wishes` gives each mover's destination by its origin. Retreats are peaceful: they never meet an enemy."""
        self.step, self.state = step, step.state
        self.at: dict[int, Contingent] = {contingent.area: contingent for contingent in step.state.contingents}
        self.going = {origin: wishes[origin] for origin in sorted(wishes)}
        self.peaceful = peaceful
        self._ranks: dict[int, list[int]] = {}
        self._meeting: list[int] = []

    def settle(self) -> dict[int, int]:
        """One who is stopped stays in the way of others, so this goes on until nobody else is."""
        if not self.peaceful:
            self._meet_halfway()
        while self._thin_crowds() or self._keep_free():
            pass
        return self.going

    def _meet_halfway(self) -> None:
        """Enemies that swap areas meet in one of the two, by the dice."""
        for one, other in list(self.going.items()):
            if (
                one < other
                and self.going.get(other) == one
                and self.state.hostile(self.at[one].seat, self.at[other].seat)
            ):
                area = self.step.dice.pick(f"meeting between {one} and {other}", (one, other))
                origin = self.going.pop(area)
                self._meeting.append(origin)
                text = f"{self.at[area].name} sets out for {origin}, but {self.state.title(self.at[origin])} is coming"
                self.step.tell(self.at[area].seat, f"{text} the other way. By the dice, they meet in {area}.", "2.2")

    def _arrivals(self) -> dict[int, list[int]]:
        arrivals: dict[int, list[int]] = {}
        for origin, area in self.going.items():
            arrivals.setdefault(area, []).append(origin)
        return arrivals

    def _alliance(self, seat: int) -> int:
        return self.state.nations[seat].alliance

    def _sides(self, area: int, movers: list[int]) -> tuple[list[int], set[int]]:
        """The alliance of each contingent that would be there, and all the alliances, with that of the defenses."""
        origins = [area, *movers] if area in self.at and area not in self.going else movers
        armies = [self._alliance(self.at[origin].seat) for origin in origins]
        works = [self._alliance(self.state.defenses[area].seat)] if area in self.state.defenses else []
        return armies, {*armies, *works}

    def _has_room(self, area: int, movers: list[int]) -> bool:
        """An area holds one contingent, or two enemies."""
        armies, sides = self._sides(area, movers)
        return len(set(armies)) == len(armies) and len(sides) <= (1 if self.peaceful else 2)

    def _thin_crowds(self) -> bool:
        """Those already there stay, and the dice pick among the movers."""
        for area, movers in self._arrivals().items():
            if self._has_room(area, movers):
                continue
            for origin in movers:
                if not self._has_room(area, [origin]):
                    return self._stop(origin, f"{self.state.title(self.at[area])} is still there", "2.2")
            if area not in self._ranks:
                label = f"{'retreats' if self.peaceful else 'moves'} to {area}"
                self._ranks[area] = sorted(
                    self.step.dice.shuffled(label, movers), key=lambda one: one not in self._meeting
                )
            admitted: list[int] = []
            for origin in (origin for origin in self._ranks[area] if origin in movers):
                if not self._has_room(area, [*admitted, origin]):
                    return self._stop(origin, "there is not room for all who set out, and the dice chose others", "2.2")
                admitted.append(origin)
        return False

    def _keep_free(self) -> bool:
        """4.4: the area that an attacker came from is kept free for it."""
        fights = [movers for area, movers in self._arrivals().items() if len(self._sides(area, movers)[1]) == 2]
        kept = {origin for movers in fights for origin in movers}
        intruders = [origin for origin, area in self.going.items() if area in kept]
        if not intruders:
            return False
        # An attacker that is itself stopped keeps nothing free, so the head of a chain goes first.
        origin = next((one for one in intruders if self.going[one] not in intruders), intruders[0])
        attacker = self.state.title(self.at[self.going[origin]])
        return self._stop(origin, f"it is kept free for {attacker}, which goes into battle from there", "4.4")

    def _stop(self, origin: int, why: str, rule: str) -> bool:
        contingent, area = self.at[origin], self.going.pop(origin)
        text, gist = f"{contingent.name} cannot enter {area}: {why}.", f"{contingent.name} short of {area}"
        self.step.tell(contingent.seat, text, rule, failure=True, gist=("Stopped", gist))
        return True
