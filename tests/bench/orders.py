"""Reading an order, and storing one."""

import asyncio
from itertools import count

from bot.services.caller import Caller
from bot.services.warroom import Warroom
from tests.bench.figures import Stopwatch, bare_commits
from tests.bench.games import EMPIRES, played

SLOPPY = (
    "move a fleet from north delve to south delve pls",
    "mv 1 reg fleet Period Basis -> Querious",
    "buld a tda in khanid",
    "send my fleet in nroth delve to paradis",
    "rent stain",
)


def figures(directory):
    yield from _reading()
    yield asyncio.run(_storing(directory))


def _reading():
    """Every order that the menus offer on every fourth turn of a game, each read once."""
    canonical, sloppy = Stopwatch(), Stopwatch()
    for state in played()[::4]:
        for seat in EMPIRES.phase(state).awaited:
            view = EMPIRES.view(state, seat, {})
            for choice in EMPIRES.choices(view, []):
                _read(canonical, view, choice.sentence)
    yield canonical.median("Read and check a one-clause order", 0.3)
    for text in SLOPPY * 200:
        _read(sloppy, EMPIRES.view(played()[0], 1, {}), text)
    yield sloppy.median("  typed sloppily", 0.3)


def _read(stopwatch, view, text):
    with stopwatch.lap():
        receipt = EMPIRES.read(view, [], text)
    assert len(receipt.accepted) == 1, receipt


async def _storing(directory, times=500):
    stored, requests = Stopwatch(), count(1)
    with bare_commits(directory) as commit:
        async with await Warroom.open(f"sqlite:///{directory}/orders.db") as warroom:
            game = await warroom.lobby.start_at_once("empires")
            text = "Move 1 regular fleet from North Delve to South Delve"
            for _ in range(times):
                with stored.lap():
                    answer = await warroom.orders.send(game.id, Caller(seat=1, request=next(requests)), text)
                assert answer.accepted == [text]
                await warroom.orders.send(game.id, Caller(seat=1), "cancel all")
                with stored.floor():
                    commit(text)
    return stored.median("Store an order durably, through the services", 10)
