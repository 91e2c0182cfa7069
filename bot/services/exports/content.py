"""The uploaded content that an export carries, and checking it as strictly as an upload."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from bot.content.painted import gallery
from bot.content.problems import Problems
from bot.engine.contract import AnyGame
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.options import Options
from bot.engine.prose import listed, quoted, shortened
from bot.services.library import names
from bot.services.library.supplies import Carried, Supply, content_options, not_shipped
from bot.services.library.uploads import Uploads
from bot.services.store.journal import canonical

_MOST_STRAYS = 8


def supplies_of(rules: AnyGame, carried: Sequence[Carried]) -> list[Supply]:
    """Only their shape is checked here."""
    options, supplies = {option.name: option for option in content_options(rules)}, list[Supply]()
    for each in carried:
        option = options.get(each.option)
        seats = range(1, rules.seats.most + 1) if option and option.by_seat else ()
        if option is None or each.seat not in (None, *seats) or not names.is_ours(each.name):
            raise Refusal(f"{rules.title} has no place for the {quoted(each.option)} called {quoted(each.name)}.")
        if any((each.option, each.seat) == (other.option, other.seat) for other in supplies):
            raise Refusal(f"The export has two of {option.name} in one place.")
        try:
            content = msgspec.json.decode(canonical(each.content), type=option.material.type)
        except msgspec.ValidationError as error:
            raise Refusal(f"The {option.material.title} is damaged: {shortened(str(error), 200)}.") from None
        supplies.append(Supply(option.name, each.name, option.material.key, msgspec.json.encode(content), each.seat))
    return supplies


def require_all(rules: AnyGame, options: Options, supplies: Sequence[Supply]) -> None:
    named = {option.name: name for option, name in not_shipped(rules, options)}
    shared = {supply.option: supply.name for supply in supplies if supply.seat is None}
    if odd := [name for name in {**named, **shared} if named.get(name) != shared.get(name)]:
        raise Refusal(f"The export does not carry the {listed(odd)} that its options name.")


async def recheck(uploads: Uploads, supplies: Sequence[Supply]) -> None:
    """Each goes through its reader again, in a process of its own."""
    for supply in supplies:
        try:
            await uploads.recheck(supply.kind, supply.content)
        except Problems as problems:
            problems.preface = f"The {supply.material.title} in that export would be refused as an upload. "
            raise


def strays(rules: AnyGame, state: Any, supplies: Sequence[Supply]) -> list[Supply]:
    """A state has its own copy of its content. These are the copies in it that are neither carried nor shipped."""
    carried = {painting.digest for supply in supplies for painting in supply.material.paintings(supply.decoded())}
    if not carried.issuperset(rules.artwork(state)):
        raise Refusal("The position in that export is drawn on a painting that the export does not carry.")
    found = []
    for option in content_options(rules):
        material = option.material
        own = [material.held(supply.decoded()) for supply in supplies if supply.option == option.name]
        known = [*own, *(material.held(material.standard(name)) for name in material.shipped)]
        for part in _parts(state, type(known[0])):
            if part in known:
                continue
            if isinstance(part, material.type):
                found.append(Supply(option.name, "", material.key, msgspec.json.encode(part)))
            elif own:
                raise Refusal(f"The position in that export is not on the {material.title} that the export carries.")
    if len(found := list(dict.fromkeys(found))) > _MOST_STRAYS:
        raise Refusal("The position in that export has more content of its own than any game could.")
    return found


def rehearse(rules: AnyGame, state: Any, supplies: Sequence[Supply]) -> None:
    """Does with a position that no replay vouches for what its first turn will. It may raise anything."""
    for supply in supplies:
        for painting in supply.material.paintings(supply.decoded()):
            gallery.hang(painting)
    rules.picture(rules.view(state, None, {}))
    phase, orders = rules.phase(state), {}
    for seat in phase.awaited:
        rules.choices(view := rules.view(state, seat, {}), [])
        if not phase.live and (default := rules.default_orders(view)):
            orders[seat] = default
    if faults := rules.faults(rules.resolve(state, orders, Dice(bytes(32)))[0]):
        raise ValueError(faults[0])


def _parts(value: Any, wanted: type) -> Iterator[Any]:
    if isinstance(value, wanted):
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from _parts(msgspec.structs.astuple(value), wanted)
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _parts(each, wanted)
