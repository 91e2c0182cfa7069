"""The steps that use cases share: opening a phase, changing its state, and ending the game."""

import secrets
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.engine.contract import Outcome
from bot.engine.dice import commitment, practice_key
from bot.engine.events import Event, addressed_to
from bot.engine.prose import listed
from bot.engine.receipts import Refused
from bot.games import registry
from bot.services.posts import Post
from bot.services.snapshot import Snapshot, Status
from bot.services.store import Change
from models.tables import PhaseRow


def new_key(change: Change, opening: int) -> bytes:
    seed = change.game.options.get("seed")
    return secrets.token_bytes(32) if seed is None else practice_key(int(seed), opening)


async def open_phase(change: Change, state: Any, events: Sequence[Event] = (), lines: Sequence[str] = ()) -> None:
    """Makes `state` the current one and posts it, with the `events` that closed the phase before."""
    rules, before = registry.find(change.game.kind), change.phase
    phase, opening = rules.phase(state), before.opening + 1 if before else 1
    change.phase = row = PhaseRow(
        game_id=change.game.id,
        opening=opening,
        title=phase.title,
        state=rules.encode_state(state),
        state_version=rules.state_version,
        dice_key=new_key(change, opening),
        opened_at=change.now,
    )
    change.session.add(row)
    await change.session.flush()
    change.game.phase_id, change.game.status, change.drafts = row.id, Status.RUNNING, {}
    game = change.snapshot()
    keys = [f"{before.title} dice key: {before.dice_key.hex()}"] if before else []
    if phase.outcome:
        _finish(change, phase.outcome)
        post = _end_post(change.snapshot(), phase.outcome)
    else:
        change.game.deadline = game.schedule.deadline_after(change.now)
        change.journal("opening", title=phase.title, commitment=commitment(row.dice_key))
        keys.append(f"{phase.title} dice commitment: {commitment(row.dice_key)}")
        title = f"{rules.title}: {phase.title}"
        post = Post("turn", title, tuple(lines), deadline=change.game.deadline, pings=phase.awaited)
    post = replace(post, report_title=f"{before.title} report" if before else "", events=public(events))
    change.post(_illustrated(post, game, keys))
    tell_secrets(change, events)


def replace_state(change: Change, state: Any) -> None:
    """Changes the state of the open phase. Announce the change first: this posts what follows from it."""
    rules = registry.find(change.game.kind)
    change.current_phase.state = rules.encode_state(state)
    change.current_phase.state_version = rules.state_version
    if outcome := rules.phase(state).outcome:
        end_game(change, outcome)
    else:
        _check_drafts_again(change)


def end_game(change: Change, outcome: Outcome) -> None:
    """Ends the game in the middle of a phase, whose orders are then never carried out."""
    _finish(change, outcome)
    game, phase = change.snapshot(), change.current_phase
    change.post(_illustrated(_end_post(game, outcome), game, [f"{phase.title} dice key: {phase.dice_key.hex()}"]))


def public(events: Sequence[Event]) -> tuple[Event, ...]:
    return tuple(addressed_to(None, events))


def tell_secrets(change: Change, events: Sequence[Event]) -> None:
    for seat in change.seats:
        if own := tuple(event for event in events if event.audience and seat.number in event.audience):
            change.post(Post("notice", "For your eyes only", events=own, private_to=seat.number))


def _finish(change: Change, outcome: Outcome) -> None:
    change.game.status, change.game.deadline = Status.FINISHED, None
    change.game.outcome = msgspec.json.encode(outcome)
    change.current_phase.closed_at = change.now
    change.journal("end", outcome=outcome)


def _end_post(game: Snapshot, outcome: Outcome) -> Post:
    winners = listed(game.sides[seat].name for seat in outcome.winners)
    verdict = f"victory for {winners}" if winners else "a draw"
    lines, place = [outcome.reason], 1
    for seats in outcome.ranking:
        lines.append(f"{place}. {listed(f'{game.sides[seat].name} ({game.seats[seat].player})' for seat in seats)}")
        place += len(seats)
    return Post("end", f"{game.rules.title}: {verdict}", tuple(lines), pings=tuple(game.seats))


def _illustrated(post: Post, game: Snapshot, keys: Sequence[str]) -> Post:
    practice = [f"Practice dice (seed {game.options['seed']}): anyone can foresee the rolls."] if game.practice else []
    footer = "\n".join([*practice, *keys])
    return replace(post, statblocks=tuple(game.statblocks()), phase=game.phase_id, has_map=True, footer=footer)


def _check_drafts_again(change: Change) -> None:
    playing = change.snapshot().phase.playing
    for seat, row in change.drafts.items():
        if seat not in playing:
            row.orders = b"[]"
    game = change.snapshot()
    for seat in playing:
        if not (sentences := game.sentences(seat)):
            continue
        receipt = game.rules.read(game.view(seat), [], "\n".join(sentences))
        if receipt.draft == game.drafts[seat].orders:
            continue
        dropped = [*receipt.refused, *(Refused(text, "It no longer means anything.") for text in receipt.ignored)]
        row = change.draft(seat)
        row.orders, row.ready = game.rules.encode_orders(receipt.draft), False
        row.dropped = [*row.dropped, *map(list, dropped)]
        change.journal("recheck", seat=seat, draft=msgspec.Raw(row.orders), dropped=dropped)
        lines = (*(f"{text}: {reason}" for text, reason in dropped), *receipt.notes, "The rest of your draft stands.")
        title = f"{game.sides[seat].name}: some of your orders for {game.phase.title} are no longer legal"
        change.post(Post("notice", title, lines, private_to=seat))
