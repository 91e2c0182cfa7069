"""From an export to the position that a new game begins in."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.options import SEED, TRUSTED_GM, read_options
from bot.engine.prose import listed, shortened
from bot.services.exports import content
from bot.services.exports.document import Export, read_export
from bot.services.exports.position import Position
from bot.services.exports.verdict import rules_of, verify
from bot.services.library.supplies import Supply
from bot.services.library.uploads import Uploads
from bot.services.store.journal import canonical


class Continuation(NamedTuple):
    kind: str
    options: str
    position: Position
    supplies: list[Supply]


async def continuation(uploads: Uploads, data: bytes) -> Continuation:
    """The content is checked first, so that the rules are never run on any that an upload could not give."""
    export = await asyncio.to_thread(read_export, data)
    rules = rules_of(export)
    supplies = content.supplies_of(rules, export.content)
    await content.recheck(uploads, supplies)
    with _blamed_on_the_file(rules):
        state = _state_of(rules, export)
        strays = content.strays(rules, state, supplies)
    await content.recheck(uploads, strays)
    return await asyncio.to_thread(_verified, rules, export, state, supplies)


def _verified(rules: AnyGame, export: Export, state: Any, supplies: list[Supply]) -> Continuation:
    with _blamed_on_the_file(rules):
        _require_sound(rules, state)
    verdict = verify(export)
    if mismatch := verdict.mismatch:
        raise Refusal(
            f"That export was changed after it was written. {mismatch} Import it as it came, and then edit the game."
        )
    phase, sides = rules.phase(state), rules.sides(state)
    if phase.outcome:
        raise Refusal(f"That game is over, so there is nothing to continue. {phase.outcome.reason}")
    start = next(record.entry for record in export.journal if record.kind == "start")
    if supplies or verdict.unchecked or start.get("imported") is not None:
        with _blamed_on_the_file(rules):
            content.rehearse(rules, state, supplies)
    # The old seed would give the old keys, and trust in a GM is for the new players to give.
    given = start["options"] | {"seats": len(sides), SEED.name: None, TRUSTED_GM.name: None}
    options = " ".join(f"{name}={value}" for name, value in sorted(given.items()) if value is not None)
    content.require_all(rules, read_options(rules.options, options, any_content=True), supplies)
    playing = {seat: sides[seat].name for seat in phase.playing}
    document = msgspec.Raw(rules.encode_state(state))
    return Continuation(rules.key, options, Position(export.hash, document, rules.state_version, playing), supplies)


def _state_of(rules: AnyGame, export: Export) -> Any:
    if export.current.state is None:
        if rules.fog and not export.complete:
            raise Refusal("That is a public export of a game under fog, so it has no board. Use one from /gm export.")
        raise Refusal("That export is damaged: it has no current state.")
    return rules.decode_state(canonical(export.current.state), export.current.state_version)


def _require_sound(rules: AnyGame, state: Any) -> None:
    if faults := rules.faults(state):
        broken = listed((shortened(fault.removesuffix("."), 200) for fault in faults), most=3)
        raise Refusal(f"The position in that export is impossible: {broken}.")
    for seat in (None, *rules.sides(state)):
        rules.statblocks(rules.view(state, seat, {}), {})


@contextmanager
def _blamed_on_the_file(rules: AnyGame) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # The rules take a sound state for granted, and an edited file need not hold one.
        cause = str(error) if isinstance(error, msgspec.ValidationError) else repr(error)
        raise Refusal(f"The position in that export is not one of {rules.title}: {shortened(cause, 200)}.") from None
