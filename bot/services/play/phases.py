"""A phase's life, inside a transaction: it opens, its state changes, and it resolves or ends the game."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy.orm import make_transient_to_detached

from bot.engine.contract import Outcome, Phase
from bot.engine.dice import commitment
from bot.engine.events import Event
from bot.engine.prose import listed
from bot.services.clock import deadlines
from bot.services.delivery.posts import LOOKING_BACK, Button, Post, Queue, public
from bot.services.history.recaps import with_news, with_statblocks
from bot.services.play import drafts, plans, unheld
from bot.services.rulings import queue, verdicts
from bot.services.standings import results
from bot.services.store import journal
from bot.services.store.docket import Docket
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Ending, Status
from bot.services.workers.setup import new_key
from models.columns import table_of
from models.database import insert_into
from models.tables import PhaseRow

_NEW_PHASE = insert_into(PhaseRow).returning(table_of(PhaseRow).c.id)
"""A flush would give the id too, but would write the game's other rows twice."""
_BLANK = {column.name: None for column in table_of(PhaseRow).c if column.nullable}


def orders_of(game: Snapshot) -> dict[int, Sequence[Any]]:
    """A draft counts whether or not its player said Ready. An awaited seat with none does the game's default."""
    if game.phase.live:
        return {}
    orders = {seat: game.drafts[seat].ruled for seat in game.phase.playing}
    for seat in game.phase.awaited:
        orders[seat] = orders[seat] or game.rules.default_orders(game.view(seat))
    return {seat: given for seat, given in orders.items() if given}


async def resolve(change: Change, cause: str, why: Sequence[str], missed: Sequence[int] = ()) -> None:
    game, phase = change.snapshot(), change.current_phase
    orders, dice = orders_of(game), change.dice(phase.dice_key)
    state, events = game.rules.resolve(game.state, orders, dice)
    if faults := game.rules.faults(state):
        raise RuntimeError(f"The resolution broke {len(faults)} of the game's invariants")
    if any(draft.played for draft in change.drafts.values()):
        change.game.idle_turns = 0
    results.note_attendance(change, game, missed)
    phase.events, phase.closed_at = msgspec.json.encode(events), change.now
    change.record(
        journal.Result(
            cause=cause,
            orders=orders,
            sentences={seat: [game.rules.sentence(order) for order in given] for seat, given in orders.items()},
            key=phase.dice_key.hex(),
            scripted=dice.scripted,
            rolls=dice.rolls,
            events=events,
            rules_version=game.rules.rules_version,
        )
    )
    state, rulings = await verdicts.carry_out(change, game, state)
    following = game.rules.phase(state)
    docket = Docket() if following.outcome else queue.left_over(change, game, following.playing)
    offers = [
        seat
        for seat in (() if following.outcome else following.playing)
        if game.drafts[seat].offers_draw and game.draw_offer_lasts(seat)
    ]
    offered = [f"{game.sides[seat].name} offers a draw: /game draw agrees to it." for seat in offers]
    await open_phase(change, state, [*events, *rulings], [*why, *offered])
    if docket != Docket() or game.rules.matters(state):
        queue.carry(change, docket)
        queue.follow(change)
    for seat in offers:
        change.offer_draw(seat)
    plans.fill_drafts(change)
    await end_if_deserted(change, game)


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
    rules, before = change.rules, change.phase
    phase = rules.phase(state)
    keys = _revealed(change, before) if before and change.game.status == Status.RUNNING else []
    document = rules.encode_state(state)
    row = await _add_phase(change, document, phase.title, again.parent_id if again else change.game.phase_id)
    await unheld.follow(change, len(rules.sides(state)))
    if phase.outcome:
        post = await _finish(change, phase.outcome, None)
    else:
        change.game.status, change.game.outcome = Status.RUNNING, None
        deadlines.start_clock(change)
        committed, stored = commitment(row.dice_key), msgspec.Raw(document)
        change.record(journal.Opening(row.opening, phase.title, committed, stored, row.state_version))
        keys += _committed(change)
        post = _turn_post(change, phase, lines)
    post = replace(post, report_title=f"{before.title} report" if before and not again else "", events=public(events))
    post = _signed(change, post, keys)
    if change.in_wave and not phase.outcome:
        change.post(replace(post, bare=True))
    else:
        change.post(await with_news(change.session, change.snapshot(), post, row.parent_id))
    if phase.outcome:
        _order_replay(change)
    change.tell_secrets(events)


def post_again(change: Change, lines: Sequence[str]) -> None:
    """The open phase as it stands, with its commitment and the journal hash of this moment."""
    game = change.snapshot()
    change.post(with_statblocks(game, _signed(change, _turn_post(change, game.phase, lines), _committed(change))))


async def replace_state(change: Change, state: Any) -> None:
    """Changes the state of the open phase. Announce the change first: this posts what follows from it."""
    rules = change.rules
    await unheld.follow(change, len(rules.sides(state)))
    if rules.phase(state).outcome:
        await _end_game(change, Ending.BY_THE_RULES.outcome(rules, state), state)
        return
    change.current_phase.state = change.abridged(rules.encode_state(state))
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
    await _add_phase(change, change.rules.encode_state(state), "Game over", cut_short.id)
    post = await _finish(change, outcome, cut_short.dice_key.hex())
    change.post(with_statblocks(change.snapshot(), _signed(change, post, _revealed(change, cut_short))))
    _order_replay(change)
    change.tell_secrets(())


async def draw_if_agreed(change: Change) -> None:
    game = change.snapshot()
    if game.outcome is None and all(game.drafts[seat].offers_draw for seat in game.deciding):
        await call_off(change, Ending.AGREED)


async def _add_phase(change: Change, state: bytes, title: str, parent: int | None) -> PhaseRow:
    rules, opening = change.rules, change.phase.opening + 1 if change.phase else 1
    values = {
        "game_id": change.game.id,
        "opening": opening,
        "parent_id": parent,
        "undone": False,
        "graced": False,
        "title": title,
        "state": change.abridged(state),
        "state_version": rules.state_version,
        "dice_key": new_key(change.game.options, opening),
        "opened_at": change.now,
    }
    row = PhaseRow(**_BLANK | values | {"id": await change.session.scalar(_NEW_PHASE, values)})
    make_transient_to_detached(row)
    change.session.add(row)
    change.phase = row
    change.game.phase_id, change.game.proposals, change.drafts = row.id, None, {}
    return row


def _turn_post(change: Change, phase: Phase, lines: Sequence[str]) -> Post:
    game = change.snapshot()
    paused = ["The game is paused: orders are taken, but the turn will not resolve."] if game.paused else []
    title, awaited = f"{game.rules.title}: {phase.title}", tuple(game.awaited)
    post = Post("turn", title, (*lines, *paused), deadline=game.deadline, pings=awaited, paused=bool(paused))
    return replace(post, finish=phase.finish, shortcuts=game.shortcuts(), takes_orders=bool(game.acting))


def _committed(change: Change) -> list[str]:
    phase, rules = change.current_phase, change.rules
    return [f"{phase.title} dice commitment: {commitment(phase.dice_key)}"] if rules.rolls_dice else []


def _revealed(change: Change, phase: PhaseRow) -> list[str]:
    rules = change.rules
    return [f"{phase.title} dice key: {phase.dice_key.hex()}"] if rules.rolls_dice and not rules.fog else []


async def _finish(change: Change, outcome: Outcome, unused_key: str | None) -> Post:
    await change.session.flush()  # The ratings read the journal, with this transaction's entries.
    change.game.status, change.game.outcome, change.game.paused = Status.FINISHED, msgspec.json.encode(outcome), None
    deadlines.set_deadline(change, None)
    change.current_phase.closed_at = change.now
    change.record(journal.End(outcome, unused_key, change.rules.rules_version))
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
    buttons = (Button("Rematch", "rematch"), *LOOKING_BACK)
    return Post("end", f"{game.rules.title}: {verdict}", tuple(lines), pings=tuple(game.seats), buttons=buttons)


def _order_replay(change: Change) -> None:
    if change.game.channel_id:
        change.post(Post("notice", "Replay", phase=change.game.phase_id), Queue.REPLAY)


def _signed(change: Change, post: Post, keys: Sequence[str]) -> Post:
    game = change.snapshot()
    seed = f" (seed {game.options['seed']})" if "seed" in game.shown_options else ""
    practice = [f"Practice dice{seed}: whoever knows the seed can foresee the rolls."] if game.practice else []
    return replace(
        post,
        lines=(*post.lines, *practice),
        summaries=(),
        phase=game.phase_id,
        has_map=True,
        keys=tuple(keys),
        footer=f"Journal hash: {change.game.journal_hash}",
    )


async def end_if_deserted(change: Change, before: Snapshot) -> None:
    """Computers do not play on by themselves, filling the channel, once the last person is out."""
    if not change.game.had_computer or before.only_computers():
        return
    game = change.snapshot()
    if game.outcome is None and game.only_computers():
        leaders, playing = game.rules.ranking(game.state)[0], game.held
        winners = leaders if len(leaders) < len(playing) else ()
        change.record(journal.Override("end", by="The bot", reason="Only computers are left", winners=winners))
        await call_off(change, Ending.ONLY_COMPUTERS, winners)
