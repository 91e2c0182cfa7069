"""What must be true of the games however the bot was stopped. Each check yields what is wrong."""

import json
import re
from collections import Counter, defaultdict
from itertools import zip_longest

import msgspec

from bot.games.registry import GAMES
from bot.services.caller import Caller
from bot.services.delivery.posts import Post, reported
from bot.services.exports.document import read_export
from bot.services.exports.service import outline_of, written
from bot.services.exports.verifying import verify
from bot.services.warroom import Warroom
from cogs.ui.text import escape
from tests.support.stand_in_payloads import DMS, is_post, titles_of, words_of

_ORPHAN = re.compile(
    r"^Traceback .*\n(?:  .*\n)*?  .*pickle\.load\(from_parent\)\n(?:   .*\n)?(?:EOFError|.*truncated).*\n", re.M
)
COPY_EVERY_POST = """
    CREATE TABLE written (id, game_id, gm_id, post);
    CREATE TRIGGER copy AFTER INSERT ON outbox
    BEGIN INSERT INTO written VALUES (NEW.id, NEW.game_id, NEW.gm_id, NEW.post); END;
"""
"""The bot deletes a post when it believes it delivered, so the checks need a record of their own."""


def turns(rows):
    """Each phase of a game follows the one before, and all but the last have one result. `exports` replays them."""
    results = Counter(phase for [phase] in rows("SELECT phase_id FROM journal WHERE kind = 'result'"))
    games = defaultdict(list)
    for game, *phase in rows("SELECT game_id, id, parent_id, title FROM phases ORDER BY id"):
        games[game].append(phase)
    for game, phases in games.items():
        for (phase, _, title), (_, parent, after) in zip(
            phases, [*phases[1:], (None, phases[-1][0], None)], strict=True
        ):
            allowed = {None: [0], "Game over": [0, 1]}.get(after, [1])  # A game can end in mid-turn.
            if parent != phase or results[phase] not in allowed:
                yield f"Turn skipped or resolved twice: {title} of game {game} has {results[phase]} results"


def posts(rows, delivered):
    """Each channel, and each person's DMs, show every post that was written for them, in order, and no other."""
    for channel, expected in _written(rows).items():
        messages = list(filter(is_post, delivered(channel)))
        if channel < DMS and len(cards := [it for it in delivered(channel) if not is_post(it)]) > 1:
            yield f"Card doubled in channel {channel}: {titles_of(*cards)}"
        shown = [(title, message) for message in messages for title in titles_of(message)]
        titles, wanted = Counter(title for title, _ in shown), Counter(title for title, _ in expected)
        place = f"channel {channel}" if channel < DMS else f"the DMs of user {channel - DMS}"
        if missing := wanted - titles:
            yield f"Post missing from {place}: {list(missing)[:5]}"
        if doubled := titles - wanted:
            yield f"Post doubled in {place}: {list(doubled)[:5]}"
        for (title, message), (due, words) in () if missing or doubled else zip_longest(shown, expected):
            if title != due or words not in words_of(message):
                yield f"Post out of order in {place}: {title} came in place of {due}: {words}"
                break


def _written(rows):
    """By channel, each heading, and some words to tell it from others of its kind."""
    headings = defaultdict(list)
    holders = {(game, seat): user for game, seat, user in rows("SELECT game_id, number, user_id FROM seats")}
    query = "SELECT game_id, kind, channel_id, w.gm_id, post FROM written w"
    for game, kind, channel, gm, document in rows(f"{query} JOIN games g ON g.id = game_id ORDER BY w.id"):
        post = msgspec.json.decode(document, type=Post)
        titles = (*(block.title for block in post.statblocks), post.title)
        if post.title == "Replay":  # It is drawn as it is delivered.
            titles = (f"{GAMES[kind].title}: the replay", "Strength by turn")
        if post.title == "Lobby":  # It redraws the card that is there.
            continue
        lines = [*post.lines[-1:], *(it.text for it in reported(post.events)), ""] if post.kind == "notice" else [""]
        user = gm or holders.get((game, post.private_to))
        headings[DMS + user if user else channel] += [(escape(title), escape(lines[0])) for title in titles if title]
    return headings


async def exports(url, rows):
    """The complete export of each game verifies: played again by its rules, its journal comes to its position."""
    problems = []
    async with await Warroom.open(url) as warroom:
        for [game] in rows("SELECT id FROM games WHERE phase_id IS NOT NULL"):
            async with warroom.store.reading(game, Caller()) as seen:
                outline = await outline_of(seen, complete=True)
            if mismatch := verify(read_export(await written(warroom.store.database, outline))).mismatch:
                problems.append(f"Export unsound, of game {game}: {mismatch}")
    return problems


def computers(rows):
    """In every turn that has resolved, each computer gave its orders once."""
    given = "SELECT phase_id, entry FROM journal WHERE kind = 'orders' AND user_id IS NULL"
    times = Counter((phase, json.loads(entry)["seat"]) for phase, entry in rows(given))
    query = "SELECT p.id, number, title FROM phases p JOIN seats s ON s.game_id = p.game_id"
    turns = rows(f"{query} WHERE computer IS NOT NULL AND events IS NOT NULL")
    for phase, seat, title in turns:
        if times[phase, seat] != 1:
            yield f"Computer moved {times[phase, seat]} times in {title}"


def errors_in(log):
    """But for the last words of a worker whose bot was killed as it started it, before any of our code had run."""
    for line in _ORPHAN.sub("", log.read_text()).splitlines():
        if "leaked semaphore objects" in line:  # Python says so as it tidies away a killed bot's pool.
            continue
        if " ERROR " in line or line.startswith("Traceback") or "Warning:" in line:
            yield line


def process(bot):
    if bot.survivors:
        yield f"Process left running after {bot.survivors} stops"
    if bot.rows("PRAGMA integrity_check") != [("ok",)] or bot.rows("PRAGMA foreign_key_check"):
        yield "Database damaged"
    yield from (f"Error logged: {line}" for line in errors_in(bot.log))
