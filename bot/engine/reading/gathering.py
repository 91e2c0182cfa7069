"""Makes one order of a list whose items belong together: "with 8000 Infantry, 60 Tanks and 20 Fighters"."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.errors import Unreadable
from bot.engine.reading.parts import Part
from bot.engine.reading.sharing import groups
from bot.engine.reading.words import Hedge


def gathered(parts: Sequence[Part]) -> list[Part]:
    kept: list[Part] = []
    for group in groups(parts):
        name = next((slot.name for slot in group[0].shape.slots if slot.gathers), None)
        kept += group if name is None else _gather(group, name)
    return kept


def _gather(group: Sequence[Part], name: str) -> list[Part]:
    wholes = [group[0]]
    for part in group[1:]:
        whole = wholes[-1]
        if not part.fault and _the_rest(part, name) != _the_rest(whole, name):
            part.shares = whole
            wholes.append(part)
            continue
        # Half a list is another order, so whatever is wrong with one item is wrong with all.
        whole.end, whole.fault = part.end, whole.fault or part.fault
        if (hedge := part.segment.hedge) and not whole.segment.hedge:
            whole.segment.hedge = replace(hedge, value=Hedge.EXCEPTION) if hedge.value is Hedge.NEGATION else hedge
        if name not in part.slots or name not in whole.slots:
            whole.fault = whole.fault or Unreadable(f"I cannot follow this list. For example: {whole.shape.example}")
        else:
            whole.more.append(part.slots[name])
    return wholes


def _the_rest(part: Part, name: str) -> dict[str, object]:
    return {slot: (phrase.senses, phrase.count) for slot, phrase in part.slots.items() if slot != name}
