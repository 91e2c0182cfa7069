"""The steps that use cases share: opening a phase, changing its state, and ending the game."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import insert

from bot.engine.contract import Outcome, Phase
from bot.engine.dice import commitment
from bot.engine.events import Event
from bot.engine.prose import listed
from bot.games import registry
from bot.services.clock import deadlines
from bot.services.delivery.posts import Button, Lane, Post, public
from bot.services.play import drafts
from bot.services.play.endings import Ending
from bot.services.play.news import tell_secrets
from bot.services.standings import results
from bot.services.store.transactions import Change
from bot.services.store.values import Status
from bot.services.workers.setup import new_key
from models.tables import PhaseRow

_NEW_PHASE = insert(PhaseRow).returning(PhaseRow)
"""For its id. A flush would give that too, but would write the game's other rows twice."""


async def open_phase(
    change: Change,
    state: Any,
    events: Sequence[Event] = (),
    lines: Sequence[str] = (),
    *,
    again: PhaseRow | None = None,
) -> None:
    """Makes `state` the current one and posts it, with the `events` that closed the phase before.

    An undo opens a phase `again`: the new one takes its place in the history.
    """
    rules, before = registry.find(change.game.kind), change.phase
    phase = rules.phase(state)
    keys = _revealed(change, before) if before and change.game.status == Status.RUNNING else []
    row = await _add_phase(change, state, phase.title, again.parent_id if again else change.game.phase_id)
    if phase.outcome:
        post = await _finish(change, phase.outcome, None)
    else:
        change.game.status, change.game.outcome = Status.RUNNING, None
        deadlines.start_clock(change)
        opened = {"opening": row.opening, "title": phase.title, "commitment": commitment(row.dice_key)}
        change.journal("opening", **opened, state=msgspec.Raw(row.state), state_version=row.state_version)
        keys += _committed(change)
        post = _turn_post(change, phase, lines)
    post = replace(post, report_title=f"{before.title} report" if before and not again else "", events=public(events))
    change.post(_illustrated(change, post, keys))
    if phase.outcome:
        _order_replay(change)
    tell_secrets(change, events)


def post_again(change: Change, lines: Sequence[str]) -> None:
    """The open phase as it stands, with its commitment and the journal hash of this moment."""
    change.post(_illustrated(change, _turn_post(change, change.snapshot().phase, lines), _committed(change)))


async def replace_state(change: Change, state: Any) -> None:
    """Changes the state of the open phase. Announce the change first: this posts what follows from it."""
    rules = registry.find(change.game.kind)
    if rules.phase(state).outcome:
        await _end_game(change, Ending.BY_THE_RULES.outcome(rules, state), state)
        return
    change.current_phase.state = rules.encode_state(state)
    change.current_phase.state_version = rules.state_version
    drafts.check_again(change)


async def call_off(change: Change, ending: Ending, winners: Sequence[int] = ()) -> None:
    """Ends a game that by its rules would go on."""
    game = change.snapshot()
    await _end_game(change, ending.outcome(game.rules, game.state, winners), game.state)


async def _end_game(change: Change, outcome: Outcome, state: Any) -> None:
    """Ends the game in mid-phase. The ending has a phase of its own, so that an undo can return to the one before."""
    cut_short = change.current_phase
    cut_short.closed_at = change.now
    await _add_phase(change, state, "Game over", cut_short.id)
    post = await _finish(change, outcome, cut_short.dice_key.hex())
    change.post(_illustrated(change, post, _revealed(change, cut_short)))
    _order_replay(change)
    tell_secrets(change, ())


async def draw_if_agreed(change: Change) -> None:
    game = change.snapshot()
    if game.outcome is None and all(game.drafts[seat].offers_draw for seat in game.deciding):
        await call_off(change, Ending.AGREED)


async def last_phase(change: Change, wanted: Callable[[Phase], bool]) -> PhaseRow | None:
    """The latest closed phase of the live history that is as wanted."""
    rules, row = registry.find(change.game.kind), change.current_phase
    while row.parent_id:
        row = await change.session.get_one(PhaseRow, row.parent_id)
        if wanted(rules.phase(rules.decode_state(row.state, row.state_version))):
            return row
    return None


async def _add_phase(change: Change, state: Any, title: str, parent: int | None) -> PhaseRow:
    rules, opening = registry.find(change.game.kind), change.phase.opening + 1 if change.phase else 1
    values = {
        "game_id": change.game.id,
        "opening": opening,
        "parent_id": parent,
        "title": title,
        "state": rules.encode_state(state),
        "state_version": rules.state_version,
        "dice_key": new_key(change.game.options, opening),
        "opened_at": change.now,
    }
    change.phase = row = (await change.session.execute(_NEW_PHASE, values)).scalar_one()
    change.game.phase_id, change.game.proposals, change.drafts = row.id, None, {}
    return row


def _turn_post(change: Change, phase: Phase, lines: Sequence[str]) -> Post:
    game = change.snapshot()
    paused = ["The game is paused: orders are taken, but the turn will not resolve."] if game.paused else []
    title, awaited = f"{game.rules.title}: {phase.title}", tuple(game.awaited)
    post = Post("turn", title, (*lines, *paused), deadline=game.deadline, pings=awaited, paused=bool(paused))
    return replace(post, finish=phase.finish, shortcuts=phase.shortcuts)


def _committed(change: Change) -> list[str]:
    phase, rules = change.current_phase, registry.find(change.game.kind)
    return [f"{phase.title} dice commitment: {commitment(phase.dice_key)}"] if rules.rolls_dice else []


def _revealed(change: Change, phase: PhaseRow) -> list[str]:
    rules = registry.find(change.game.kind)
    return [f"{phase.title} dice key: {phase.dice_key.hex()}"] if rules.rolls_dice and not rules.fog else []


async def _finish(change: Change, outcome: Outcome, unused_key: str | None) -> Post:
    await change.session.flush()  # The ratings read the journal, with this transaction's entries.
    change.game.status, change.game.outcome, change.game.paused = Status.FINISHED, msgspec.json.encode(outcome), None
    deadlines.set_deadline(change, None)
    change.current_phase.closed_at = change.now
    change.journal("end", outcome=outcome, key=unused_key, rules_version=registry.find(change.game.kind).rules_version)
    game = change.snapshot()
    winners = listed(game.sides[seat].name for seat in outcome.winners)
    lines, place = [outcome.reason], 1
    for seats in outcome.ranking:
        lines.append(f"{place}. {listed(f'{game.sides[seat].name} ({game.seats[seat].player})' for seat in seats)}")
        place += len(seats)
    lines += await results.record(change, outcome)
    if game.rules.fog:
        lines.append("/game export now holds every dice key.")
    verdict = f"victory for {winners}" if winners else "a draw"
    buttons = (Button("Rematch", "rematch"),)
    return Post("end", f"{game.rules.title}: {verdict}", tuple(lines), pings=tuple(game.seats), buttons=buttons)


def _order_replay(change: Change) -> None:
    if change.game.channel_id:
        change.post(Post("notice", "Replay", phase=change.game.phase_id), Lane.REPLAY)


def _illustrated(change: Change, post: Post, keys: Sequence[str]) -> Post:
    game = change.snapshot()
    seed = f" (seed {game.options['seed']})" if "seed" in game.shown_options else ""
    practice = [f"Practice dice{seed}: whoever knows the seed can foresee the rolls."] if game.practice else []
    footer = "\n".join([*practice, *keys, f"Journal hash: {change.game.journal_hash}"])
    blocks = tuple(game.rules.bulletin(game.view(), game.statblocks()))
    return replace(post, statblocks=blocks, phase=game.phase_id, has_map=True, footer=footer, brief=game.rules.brisk)
