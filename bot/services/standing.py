"""`every turn: …` and `repeat last turn`, which fill a draft from something other than this message."""

import re
from collections.abc import Sequence
from typing import Any

from bot.engine.prose import counted, quoted
from bot.engine.reading.normalise import normalise
from bot.engine.receipts import Receipt, Refused
from bot.services import limits
from bot.services.drafts import report_dropped, store_draft
from bot.services.snapshot import Snapshot
from bot.services.store import Change
from models.tables import DraftRow, PhaseRow

_HINT = re.compile(r"(every|each)\W+turn|repeat|standing|same as", re.IGNORECASE)
# Each must open a sentence, so that "don't repeat last turn" and "if they come: repeat last turn" go to the reader.
_PHRASE = re.compile(
    r"(?:\A|(?<=[.;!])|(?<=[^:]\n)|(?<=orders:\n))[ •]*(?:please )?(?:"
    r"(?P<repeat>(?:repeat|same as) (?:my )?(?:orders (?:from|of) )?(?:the )?last turn(?:'s)?(?: orders)?)"
    r" *(?=[.;!\n]|,? (?:and|then|done)\b|\Z)"
    r"|(?:cancel|stop|clear) (?:all )?(?:my )?(?P<stop>every turn|standing)(?: orders?)?(?: (?P<number>[0-9]{1,3}))?"
    r" *(?=[.;!\n]|\Z)"
    r"|(?:every|each) turn *[:,] *(?P<orders>(?:\n•.*)+|.+)"
    r")",
    re.IGNORECASE,
)


async def read_message(change: Change, game: Snapshot, seat: int, draft: Sequence[Any], text: str) -> Receipt[Any]:
    """Reads a message as the game would, but for these phrases."""
    view = game.view(seat)
    plain, withdrawn = normalise(text) if _HINT.search(text) else ("", [])
    if not (phrases := list(_PHRASE.finditer(plain))):
        return game.rules.read(view, draft, text)
    whole: Receipt[Any] = Receipt(list(draft), ignored=withdrawn)

    def read(piece: str) -> Receipt[Any]:
        part = game.rules.read(view, whole.draft, piece)
        _add(whole, part)
        return part

    at = 0
    for phrase in (*phrases, None):
        between = plain[at : phrase.start() if phrase else None]
        if re.search(r"\w", between):
            read(between)
        if phrase is None:
            break
        at = phrase.end()
        if phrase["repeat"]:
            if sentences := await _last_turn(change, game, seat):
                read("\n".join(sentences))
            else:
                whole.refused.append(Refused(phrase["repeat"], "You gave no orders last turn."))
        elif phrase["stop"]:
            _stop(change, seat, phrase, whole)
        else:
            for line in filter(None, (line.strip(" •") for line in phrase["orders"].split("\n"))):
                if len(change.seat(seat).standing) >= limits.STANDING_ORDERS:
                    whole.refused.append(Refused(line, f"A seat has at most {limits.STANDING_ORDERS} standing orders."))
                else:
                    _keep(change, game, seat, line, read(line), whole)
    if whole.refused and whole.ready:
        whole.ready = None
        whole.notes.append("You are not marked ready, because something was refused.")
    return whole


def fill_drafts(change: Change) -> None:
    """At the opening of a phase."""
    game = change.snapshot()
    for seat in game.phase.awaited if game.outcome is None else ():
        if not (standing := game.seats[seat].standing):
            continue
        game = change.snapshot()
        whole: Receipt[Any] = Receipt([])
        for line in standing:
            _add(whole, game.rules.read(game.view(seat), whole.draft, line))
        whole.ready = None
        store_draft(change, game, seat, whole, "every turn")
        if whole.refused:
            report_dropped(change, game, seat, [Refused(f"Every turn: {text}", why) for text, why in whole.refused])


def _add(whole: Receipt[Any], part: Receipt[Any]) -> None:
    whole.draft = part.draft
    whole.accepted = [order for order in (*whole.accepted, *part.accepted) if order in part.draft]
    whole.cancelled += part.cancelled
    whole.refused += part.refused
    whole.ignored += part.ignored
    whole.notes += part.notes
    whole.ready = whole.ready if part.ready is None else part.ready


def _keep(change: Change, game: Snapshot, seat: int, line: str, read: Receipt[Any], whole: Receipt[Any]) -> None:
    """The player's own words are kept where they are all order, so that "sell all tech" follows the stock."""
    only_orders = not (read.refused or read.ignored or read.cancelled or read.ready is not None)
    lines = [line] if only_orders and read.accepted else [game.rules.sentence(order) for order in read.accepted]
    if lines:
        _set(change, seat, [*change.seat(seat).standing, *lines])
        whole.notes += [f"{quoted(kept)} will be added every turn. “cancel every turn” stops that." for kept in lines]


def _stop(change: Change, seat: int, phrase: re.Match[str], whole: Receipt[Any]) -> None:
    standing, number = change.seat(seat).standing, int(phrase["number"]) if phrase["number"] else None
    if not standing or (number is not None and not 1 <= number <= len(standing)):
        whole.refused.append(Refused(phrase[0].strip(" •"), f"You have {counted(len(standing), 'standing order')}."))
        return
    _set(change, seat, [line for place, line in enumerate(standing, 1) if number not in (None, place)])
    stopped = counted(1 if number else len(standing), "standing order")
    whole.notes.append(f"Stopped {stopped}. What is already in this turn's draft stays until you cancel it.")


def _set(change: Change, seat: int, standing: list[str]) -> None:
    change.seat(seat).standing = standing
    change.journal("standing", seat=seat, orders=standing)


async def _last_turn(change: Change, game: Snapshot, seat: int) -> list[str]:
    """From the latest phase that awaited this seat, which in an alternating game is not the one just before."""
    phase = change.current_phase
    while phase.parent_id:
        phase = await change.session.get_one(PhaseRow, phase.parent_id)
        if seat in game.rules.phase(game.rules.decode_state(phase.state, phase.state_version)).awaited:
            row = await change.session.get(DraftRow, (phase.id, seat))
            return [game.rules.sentence(order) for order in game.rules.decode_orders(row.orders)] if row else []
    return []
