"""Joins a trailing instruction, such as "and stay out of battle", to the order that it qualifies."""

from bot.engine.errors import Unreadable
from bot.engine.reading import hedges
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.parts import Part
from bot.engine.reading.sharing import groups


def attach_riders(parts: list[Part], grammar: Grammar) -> None:
    for rider in [part for part in parts if part.shape.rides]:
        at = parts.index(rider)
        placed = any(phrase.senses[0].kind == grammar.place for phrase in rider.own.values() if phrase.senses)
        if placed or at == 0 or parts[at - 1].shape.name != rider.shape.rides:
            continue
        parts.remove(rider)
        for part in groups(parts[:at])[-1]:
            if rider.segment.hedge and not part.segment.hedge:
                part.fault = Unreadable(hedges.reason(rider.segment.hedge))
            if part.rider:
                part.fault = Unreadable(f"Give one instruction after it. For example: {rider.shape.example}")
            part.rider, part.fault = rider, part.fault or rider.fault
        parts[at - 1].end = rider.end
