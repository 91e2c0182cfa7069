"""One player's turn, order by order. Checking a draft and resolving it are both done here."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import msgspec

from bot.boards.squares import WAYS, bearing, step, steps_between
from bot.engine.errors import Illegal
from bot.engine.events import Event
from bot.engine.prose import counted, listed
from bot.games.squares import fire, movement
from bot.games.squares.board import cell_called, name_of
from bot.games.squares.ending import drop_counts
from bot.games.squares.formations import formation, moved_together, turned_together
from bot.games.squares.orders import Action, Attack, FormationMove, FormationTurn, InFormation, Move, Turn
from bot.games.squares.state import NAMES, Hit, State, Trail, Unit

ACTIONS = 2
"""1.3: of each sort, a turn."""
FIRING, TURNING = "firing", "turning"


class Joint(NamedTuple):
    """3.8: a formation's action, which members that sat out may still join with the very next orders."""

    members: tuple[str, ...]
    doing: str
    """FIRING, TURNING, or the compass direction of a move."""


@dataclass(frozen=True, slots=True)
class Play:
    state: State
    moves: int
    attacks: int
    moved: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    joint: Joint | None = None
    shots: tuple[fire.Shot, ...] = ()
    events: tuple[Event, ...] = ()
    cautions: tuple[str, ...] = ()
    orders: tuple[Action, ...] = ()

    @classmethod
    def begin(cls, state: State) -> "Play":
        play = cls(msgspec.structs.replace(state, trails=(), hits=()), ACTIONS, ACTIONS)
        return replace(play, moves=1) if play.is_opening else play

    @property
    def is_opening(self) -> bool:
        """1.5."""
        return self.state.turn == 1 and self.state.active == self.state.settings.first

    def after(self, order: Action) -> "Play":
        """Raises Illegal, with the cause."""
        unit = self.own(order.unit)
        if isinstance(order, Move):
            play = self._move(unit, order)
        elif isinstance(order, Turn):
            play = self._turn(unit, order)
        elif isinstance(order, Attack):
            target = self.enemy(order.target)
            play = self._paid(unit, FIRING)._firing(fire.aim(self.state, unit, target, order.guns))
        else:
            play = self._together(unit, order)
        state, lost = drop_counts(play.state)
        cautions = (*play.cautions, *(f"This drops your count to 0: {order}." for it in lost if it.topic == self.name))
        return replace(play, state=state, events=(*play.events, *lost), cautions=cautions, orders=(*self.orders, order))

    @property
    def name(self) -> str:
        return NAMES[self.state.active]

    def own(self, label: str) -> Unit:
        unit = self.state.unit(label)
        if unit is None:
            yours = listed(it.label for it in self.state.units_of(self.state.active))
            raise Illegal(f"There is no {label} on the board. You have {yours}.")
        if unit.seat != self.state.active:
            raise Illegal(f"{unit} is {NAMES[unit.seat]}'s, not yours.")
        return unit

    def enemy(self, name: str) -> Unit:
        cell = cell_called(name)
        target = self.state.unit_at(cell) if cell else self.state.unit(name)
        if target is None:
            for shot in self.shots:
                if shot.target.label == name or (cell and shot.target.block.holds(cell)):
                    raise Illegal(f"{shot.target} is destroyed already, by an earlier order.", "1.7")
            raise Illegal(f"There is no {self.state.noun} at {name}." if cell else f"There is no {name} on the board.")
        if target.seat == self.state.active:
            raise Illegal(f"{target.placed} is your own {self.state.noun}.")
        return target

    def joins(self, unit: Unit, doing: str) -> bool:
        return self.joint is not None and self.joint.doing == doing and unit.label in self.joint.members

    def can(self, unit: Unit, doing: str) -> bool:
        """Whether it has an action for this. Where it stands is another matter."""
        acted, left = (self.fired, self.attacks) if doing == FIRING else (self.moved, self.moves)
        return unit.label not in acted and (left > 0 or self.joins(unit, doing))

    def may_move(self, unit: Unit) -> bool:
        """In any direction at all."""
        return any(self.can(unit, way.word) for way in WAYS)

    def _paid(self, unit: Unit, doing: str) -> "Play":
        """1.3, 1.4 and 1.5."""
        firing = doing == FIRING
        if unit.label in (self.fired if firing else self.moved):
            done = "attacked" if firing else "moved or turned" if unit.kind.is_fleet else "moved"
            raise Illegal(f"{unit.label} has already {done} this turn.", "1.4")
        if self.joins(unit, doing):
            return self
        if not self.can(unit, doing):
            if not firing and self.is_opening:
                raise Illegal(
                    f"No movement action is left: on turn 1 the first player moves one {self.state.noun}.", "1.5"
                )
            raise Illegal(f"No {'attack' if firing else 'movement'} action is left. A turn gives {ACTIONS}.", "1.3")
        return replace(self, moves=self.moves - (not firing), attacks=self.attacks - firing, joint=None)

    def _move(self, unit: Unit, order: Move) -> "Play":
        way = bearing(unit.cell, order.to)
        play = self._paid(unit, "" if way is None else way.word)
        path = movement.path_to(self.state, unit, order.to)
        told = f"{unit} moved from {name_of(unit.cell)} to {name_of(order.to)}."
        return play._placing(unit.at(order.to), path)._telling(told, "3.2" if unit.kind.is_fleet else "2.2")

    def _turn(self, unit: Unit, order: Turn) -> "Play":
        play = self._paid(unit, TURNING) if unit.kind.is_fleet else self
        after = movement.turned(self.state, unit, order.towards, order.pivot)
        return play._placing(after, (unit.cell, after.cell))._telling(
            f"{after.placed} turned to face {after.facing.word}.", "3.3"
        )

    def _placing(self, unit: Unit, path: movement.Path) -> "Play":
        state = msgspec.structs.replace(self.state.with_unit(unit), trails=(*self.state.trails, Trail(unit.seat, path)))
        return replace(self, state=state, moved=(*self.moved, unit.label))

    def _telling(self, text: str, rule: str, *arithmetic: str) -> "Play":
        return replace(self, events=(*self.events, Event(self.name, text, rule, arithmetic)))

    def _firing(self, shot: fire.Shot) -> "Play":
        unit, target, destroyed = shot.unit, shot.target, not shot.health_left
        hit = Hit(unit.seat, *fire.line_of(self.state.settings.board.ground, shot), shot.damage, destroyed)
        state = self.state.with_unit(msgspec.structs.replace(target, health=shot.health_left))
        state = msgspec.structs.replace(state, hits=(*state.hits, hit))
        wasted = () if shot.damage else (f"{unit.label}'s shot does nothing against {target.label}'s armor.",)
        play = replace(
            self,
            state=state,
            fired=(*self.fired, unit.label),
            shots=(*self.shots, shot),
            cautions=self.cautions + wasted,
        )
        told = f"{unit} destroyed {target.placed}." if destroyed else f"{unit} hit {target.placed} for {shot.damage}."
        return play._telling(told, "1.7" if destroyed else "3.5" if unit.kind.is_fleet else "2.3", shot.arithmetic)

    def _together(self, leader: Unit, order: InFormation) -> "Play":
        """3.7: one action for all. Whoever cannot take part sits out, but someone must."""
        members = self._members(leader, order)
        if isinstance(order, FormationMove):
            doing = leader.facing.turned(order.heading).word
        else:
            doing = TURNING if isinstance(order, FormationTurn) else FIRING
        if doing != FIRING and self.is_opening:
            raise Illegal("On turn 1 the first player moves one fleet, and not a formation.", "3.8")
        called = [member for member in members if member.label not in order.without]
        able = [member for member in called if member.label not in (self.fired if doing == FIRING else self.moved)]
        play = self._paid((able or called)[0], doing)
        play = replace(play, joint=Joint(tuple(member.label for member in members), doing))
        if isinstance(order, FormationMove):
            return play._advancing(able, order)
        if isinstance(order, FormationTurn):
            return play._wheeling(able, order)
        target, ground = self.enemy(order.target), self.state.settings.board.ground
        volley = [shot for member in able if (shot := fire.best_shot(ground, member, target, order.guns))]
        if not volley:
            fire.aim(self.state, min(able, key=lambda it: it.block.gap(target.block)), target, order.guns)
        # Those who would do nothing, or who find the target gone, keep their shot for another.
        for shot in [shot for shot in volley if shot.damage] or volley:
            if left := play.state.unit(target.label):
                play = play._firing(shot._replace(target=left))
        return play

    def _members(self, leader: Unit, order: InFormation) -> list[Unit]:
        if not leader.kind.is_fleet:
            raise Illegal("There are no formations in Turn Based. Each unit takes its own action.", "1.3")
        members = formation(self.state, leader)
        labels = [member.label for member in members]
        if len(members) == 1:
            raise Illegal(
                f"{leader.label} is in no formation: no friend touches it edge to edge and faces its way.", "3.7"
            )
        if strangers := [label for label in order.without if label not in labels]:
            raise Illegal(f"The formation is {listed(labels)}, so {listed(strangers)} cannot sit out of it.", "3.8")
        if all(label in order.without for label in labels):
            raise Illegal("That leaves nobody in the formation.", "3.8")
        return members

    def _advancing(self, able: list[Unit], order: FormationMove) -> "Play":
        way, starts = able[0].facing.turned(order.heading), {member.label: member.cell for member in able}
        moved, play = moved_together(self.state, able, way, order.distance), self
        gone = dict.fromkeys(starts, 0) | {it.label: steps_between(starts[it.label], it.cell) for it in moved}
        if (furthest := max(gone.values())) < order.distance:
            fastest = max(able, key=lambda member: member.towards(way).move)
            for member in moved:
                play = play._placing(member, ()) if member.label != fastest.label else play
            movement.path_to(play.state, fastest, step(fastest.cell, way, order.distance))
            raise Illegal(f"The formation has room to go {counted(furthest, 'cell')} that way.", "1.6")
        for member in moved:
            play = play._placing(member, (starts[member.label], member.cell))
        if short := [f"{label} goes {far}" for label, far in gone.items() if far < order.distance]:
            play = replace(
                play, cautions=(*play.cautions, f"Not all of the formation goes {order.distance}: {listed(short)}.")
            )
        ends = listed(f"{member.label} to {name_of(member.cell)}" for member in moved)
        return play._telling(f"A formation moved {way.word}: {ends}.", "3.7")

    def _wheeling(self, able: list[Unit], order: FormationTurn) -> "Play":
        turned, play = turned_together(self.state, able, order.towards), self
        if not turned:
            movement.turned(self.state, able[0], order.towards, None)
        for member in turned:
            play = play._placing(member, (self.own(member.label).cell, member.cell))
        if stuck := [member.label for member in able if member.label not in play.moved]:
            play = replace(play, cautions=(*play.cautions, f"{listed(stuck)} cannot turn with the formation."))
        return play._telling(
            f"A formation turned to face {turned[0].facing.word}: {listed(it.label for it in turned)}.", "3.7"
        )
