"""What was acknowledged is stored once and takes effect once. What was never answered is stored once at most.

Each check yields what is wrong.
"""

import json
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

import discord

from bot.engine.free_actions import within_the_rules
from bot.engine.plans import Planned, When
from bot.games.registry import GAMES
from bot.services.store import states
from cogs.ui.text import escape

_FILLED = "every turn"
"""The text of the journal's entry for a draft that plans have filled."""


class Entry(NamedTuple):
    game: int
    phase: int
    user: int | None
    at: datetime
    kind: str
    fields: dict


class Phase(NamedTuple):
    game: int
    title: str
    opened: datetime
    state: bytes
    version: int
    docket: bytes | None


class Record:
    """What the database holds, beside what was sent."""

    def __init__(self, rows, receipts):
        self.receipts = sorted(receipts, key=lambda receipt: receipt.request)
        games = rows("SELECT id, kind, channel_id, base FROM games")
        self.rules = {game: GAMES[kind] for game, kind, _, _ in games}
        self.games = {channel: game for game, _, channel, _ in games}
        self.bases = {game: base for game, _, _, base in games}
        self.requests = {request for [request] in rows("SELECT id FROM requests")}
        seats = rows("SELECT game_id, number, user_id, standing FROM seats")
        self.holders = {(game, seat): user for game, seat, user, _ in seats}
        self.plans = {(game, seat): json.loads(plans) for game, seat, _, plans in seats}
        drafts = rows("SELECT phase_id, seat, orders, dropped FROM drafts")
        self.drafts = {(phase, seat): json.loads(orders) for phase, seat, orders, _ in drafts}
        self.dropped = {(phase, seat): json.loads(dropped) for phase, seat, _, dropped in drafts}
        phases = rows("SELECT id, game_id, title, opened_at, state, state_version, docket FROM phases ORDER BY id")
        self.phases = {phase: Phase(game, title, _time(at), *rest) for phase, game, title, at, *rest in phases}
        entries = rows("SELECT game_id, phase_id, user_id, at, kind, entry FROM journal ORDER BY id")
        self.entries = [Entry(*ids, _time(at), kind, json.loads(entry)) for *ids, at, kind, entry in entries]
        posts = rows("SELECT game_id, post FROM written")
        self.titles = Counter((game, json.loads(post)["title"]) for game, post in posts)
        self.results = {it.phase: it.fields for it in self.of_kind("result")}
        self.phases_of, self._sent, self._caused = defaultdict(list), defaultdict(list), defaultdict(list)
        for number, phase in self.phases.items():
            self.phases_of[phase.game].append(number)
        for receipt in self.receipts:
            self._sent[receipt.user].append(receipt)
        for entry in self.entries:
            if earlier := bisect_right(self._sent[entry.user], entry.at, key=_sent_at):
                self._caused[self._sent[entry.user][earlier - 1].request].append(entry)

    def of_kind(self, *kinds):
        return [entry for entry in self.entries if entry.kind in kinds]

    def sent(self, *kinds):
        return [receipt for receipt in self.receipts if receipt.kind in kinds]

    def caused_by(self, receipt, *kinds):
        """The entries that its sender made before they sent anything else."""
        return [entry for entry in self._caused[receipt.request] if entry.kind in kinds]

    def open_when_sent(self, receipt):
        phases = self.phases_of[self.games[receipt.channel]]
        return phases[bisect_right(phases, _sent_at(receipt), key=lambda phase: self.phases[phase].opened) - 1]

    def orders(self, game, stored):
        return self.rules[game].decode_orders(json.dumps(stored).encode())

    def sentences(self, game, stored):
        return Counter(escape(self.rules[game].sentence(order)) for order in self.orders(game, stored))


def broken(rows, receipts):
    record = Record(rows, receipts)
    checks = orders, drafts, proposals, plans_kept, plans_followed, votes, motions, actions, rulings, resolutions
    return [problem for check in checks for problem in check(record)]


def orders(record):
    """A message changes its sender's draft once, in the turn that it was sent in, and by just what its receipt says."""
    before, latest = {}, {}
    for entry in record.of_kind("orders", "recheck"):
        draft = entry.phase, entry.fields["seat"]
        before[id(entry)], latest[draft] = latest.get(draft, []), entry.fields["draft"]
    for receipt in record.sent("order", "proposal", "confirm", "plan", "action", "ready"):
        entries = record.caused_by(receipt, "orders", "move")
        stored = Counter()
        for entry in entries:
            if entry.kind == "move":
                stored.update(map(escape, entry.fields["sentences"]))
            else:
                stored.update(record.sentences(entry.game, entry.fields["draft"]))
                stored.subtract(record.sentences(entry.game, before[id(entry)]))
            if receipt.text not in (entry.fields["text"], "\n".join(map(escape, entry.fields["text"].splitlines()))):
                yield f"Order unsent, but stored: {entry}"
            if entry.phase != record.open_when_sent(receipt):
                yield f"Order slipped into another turn: {receipt}"
        told = Counter(re.findall("✅ (.+)", receipt.said or ""))
        told.subtract(re.findall("🗑️ Cancelled: (.+)", receipt.said or ""))
        if entries[1:] or (receipt.said is not None and stored - told):
            yield f"Order doubled, or stored unannounced: {receipt}"
        elif receipt.said is not None and told - stored:
            yield f"Order lost: {receipt}"


def drafts(record):
    """A seat's last draft is what its turn was resolved with, or is still there."""
    last = {(it.phase, it.fields["seat"]): it for it in record.of_kind("orders", "recheck")}
    for (phase, seat), entry in last.items():
        given = record.orders(entry.game, entry.fields["draft"])
        if phase in record.results:
            given, kept = within_the_rules(given), record.results[phase]["orders"].get(str(seat), [])
        else:
            kept = record.drafts.get((phase, seat), [])
        if given and given != record.orders(entry.game, kept):
            yield f"Draft changed: seat {seat} in {record.phases[phase].title} of game {entry.game}"


def proposals(record):
    """Until its turn closes, a proposal waits for one press of Confirm, however many lives later that comes."""
    presses = defaultdict(list)
    for receipt in record.sent("confirm"):
        presses[receipt.button].append(receipt)
    for receipts in presses.values():
        taken = [it for it in receipts if it.request in record.requests or record.caused_by(it, "orders", "move")]
        if taken[1:]:
            yield f"Proposal doubled: {taken[1]}"
        for receipt in receipts:
            if re.search("not waiting for you|has been settled", receipt.said or "") and not taken:
                yield f"Proposal lost: {receipt}"


def plans_kept(record):
    """A seat's plans grow only by a message of its player's, and then by the one that its receipt tells of."""
    added, latest = {}, {}
    for entry in record.of_kind("standing"):
        seat = entry.game, entry.fields["seat"]
        added[id(entry)] = (Counter(entry.fields["orders"]) - Counter(latest.get(seat, []))).total()
        latest[seat] = entry.fields["orders"]
    for receipt in record.sent("order", "proposal", "confirm", "plan", "action", "ready"):
        stored = sum(added[id(entry)] for entry in record.caused_by(receipt, "standing"))
        told = len(re.findall(r"ℹ️ Plan \d+ ", receipt.said or ""))
        if stored > (1 if receipt.said is None else told):
            yield f"Plan doubled: {receipt}"
        elif stored < told:
            yield f"Plan lost: {receipt}"
    for seat, plans in record.plans.items():
        if plans != latest.get(seat, []):
            yield f"Plan changed: game and seat {seat} have {plans}"


def plans_followed(record):
    """As its seat's next turn opens, a plan for it joins the draft or is reported as dropped, and then it is gone."""
    by_phase = defaultdict(list)
    for entry in record.of_kind("standing", "orders"):
        by_phase[entry.phase].append(entry)
    for game, phases in record.phases_of.items():
        plans = {}
        for phase in phases:
            for seat in [seat for seat, its in plans.items() if its and _is_turn_of(record, phase, seat)]:
                own = [it for it in by_phase[phase] if it.fields["seat"] == seat]
                due = [it for it in map(Planned.from_stored, plans[seat]) if it.when is When.NEXT_TURN]
                left = next((it.fields["orders"] for it in own if it.kind == "standing"), plans[seat])
                filled = sum(len(it.fields["draft"]) for it in own if it.fields.get("text") == _FILLED)
                failed = sum(text.startswith("Next turn") for text, _ in record.dropped.get((phase, seat), []))
                where = f"seat {seat} in {record.phases[phase].title} of game {game}: {plans[seat]}"
                exact = not _chores(record, phase, seat) & {it.orders for it in due}  # Those give any number of orders.
                if exact and filled + failed < len(due):
                    yield f"Plan skipped: {where}"
                elif (exact and filled > len(plans[seat])) or any(it.stored in left for it in due):
                    yield f"Plan repeated: {where}"
            plans |= {it.fields["seat"]: it.fields["orders"] for it in by_phase[phase] if it.kind == "standing"}


def votes(record):
    """A motion is put once, and each voter is counted once. Until it is settled, it takes their votes."""
    put = defaultdict(list)
    for entry in record.of_kind("override"):
        put[entry.fields["reason"]] += [entry.phase] * (entry.fields["what"] == "propose")
    for receipt in record.sent("motion"):
        yield from _once("Motion", len(put[receipt.text]), receipt.acknowledged, receipt)
    cast = _cast(record)
    for receipt in record.sent("vote"):
        times = sum(it.user == receipt.user for it in cast[receipt.text])
        yield from _once("Vote", times, receipt.acknowledged or "counted already" in (receipt.said or ""), receipt)
        same_turn = record.open_when_sent(receipt) in put[receipt.text]
        if "settled already" in (receipt.said or "") and same_turn and not cast[receipt.text]:
            yield f"Motion lost: {receipt}"


def motions(record):
    """What all the voters have agreed to is done once, or is announced not to fit. Nothing else is done at all."""
    done, cast = Counter(it.fields["reason"] for it in record.of_kind("edit")), _cast(record)
    voters = Counter(game for (game, _), user in record.holders.items() if user)
    excuses = record.titles.copy()
    for receipt in record.sent("motion"):
        agreed = [entry.fields["agreed"] for entry in cast[receipt.text]]
        carried = sum(agreed) == voters[record.games[receipt.channel]] - 1
        unfit = record.games[receipt.channel], f"user{receipt.user} could not edit the game"
        if carried and not done[receipt.text] and excuses[unfit]:
            excuses[unfit] -= 1
            continue
        yield from _once("Override", done[receipt.text], carried, receipt)
        if done[receipt.text] and not (agreed and all(agreed)):
            yield f"Override unagreed, but done: {receipt}"


def actions(record):
    """A free action is in the GM's queue until it has had its one ruling."""
    ruled = Counter(entry.fields["words"] for entry in record.of_kind("aside"))
    waiting = set()
    for phases in record.phases_of.values():
        for phase in phases[-2:] if record.phases[phases[-1]].title == "Game over" else phases[-1:]:  # It has no queue.
            waiting |= {f"{case['verb']}: {case['words']}" for case in _cases(record.phases[phase]) if "verb" in case}
    for receipt in record.sent("action"):
        yield from _once("Action", ruled[receipt.text] or receipt.text in waiting, receipt.acknowledged, receipt)


def rulings(record):
    """A ruling is sealed until its turn resolves. Then its words, its aside and its edit each come once."""
    told = Counter((it.phase, it.fields["text"]) for it in record.of_kind("ruling", "aside"))
    ever = Counter(entry.fields["text"] for entry in record.of_kind("ruling"))
    edits = Counter(it.phase for it in record.of_kind("edit") if it.fields["reason"] == "A ruling")
    due = Counter()
    for receipt in record.sent("ruling"):
        stored = {entry.phase for entry in record.caused_by(receipt, "queue")}
        cases = [(phase, case) for phase in stored for case in _cases(record.phases[phase])]
        sealed = [(phase, case["number"]) for phase, case in cases if _has_ruling(case, receipt.text)]
        yield from _once("Ruling", len(sealed) and max(len(sealed), ever[receipt.text]), receipt.acknowledged, receipt)
        for phase, number in sealed:
            resolved, (game, turn, *_) = phase in record.results, record.phases[phase]
            due[phase] += (
                resolved - record.titles[game, f"An edit of ruling {number} did not fit the board after {turn}"]
            )
            if (told[phase, receipt.text], told[phase, f"{receipt.text}, in private"]) != (resolved, resolved):
                yield f"Ruling mistold: {receipt}"
    endings = {record.phases_of[it.game][-2] for it in record.of_kind("end")}  # There is no board left to edit.
    for phase in {*due, *edits} - endings:
        if edits[phase] != due[phase]:
            yield f"Ruling's edits made {edits[phase]} times for {due[phase]} in {record.phases[phase][:2]}"


def resolutions(record):
    """A GM who is told that a turn is resolved has resolved that turn, and no other."""
    for receipt in record.sent("resolve"):
        phases = [entry.phase for entry in record.caused_by(receipt, "result")]
        yield from _once("Resolution", len(phases), receipt.acknowledged, receipt)
        if phases and phases[0] != record.open_when_sent(receipt):
            yield f"Resolution slipped: {receipt}"


def _once(what, times, promised, receipt):
    if times > 1:
        yield f"{what} doubled: {receipt}"
    elif promised and not times:
        yield f"{what} lost: {receipt}"


def _cast(record):
    """The votes that are stored, by the reason of their motion."""
    cast = defaultdict(list)
    for receipt in record.sent("vote"):
        cast[receipt.text] += record.caused_by(receipt, "override")
    return cast


def _cases(phase):
    return json.loads(phase.docket or "{}").get("cases", [])


def _has_ruling(case, text):
    return case.get("ruling", {}).get("text") == text and case["ruling"].get("stands")


def _is_turn_of(record, number, seat):
    rules, state = _position(record, number)
    phase = rules.phase(state)
    return phase.is_turn and not phase.outcome and seat in phase.awaited and record.phases[number].title != "Game over"


def _chores(record, number, seat):
    rules, state = _position(record, number)
    return {form.sentence for form in rules.language(rules.view(state, seat, {})).chores}


def _position(record, number):
    stored = record.phases[number]
    rules = record.rules[stored.game]
    return rules, rules.decode_state(states.whole(record.bases[stored.game], stored.state), stored.version)


def _time(stored):
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)


def _sent_at(receipt):
    return discord.utils.snowflake_time(receipt.request)
