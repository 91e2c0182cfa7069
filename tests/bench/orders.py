"""Reading an order, and storing one."""

import asyncio
from importlib.util import find_spec
from itertools import chain, count
from random import Random

from bot.services.caller import Caller
from bot.services.warroom import Warroom
from tests.bench.figures import Figure, Stopwatch, bare_commits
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
    """Every order that the menus offer on every fourth turn of a game, each read once, in a state just decoded."""
    canonical, searched, sloppy = Stopwatch(), Stopwatch(), Stopwatch()
    peer = _peers_orders(canonical) if find_spec("diplomacy") else None
    offered = [
        (EMPIRES.encode_state(state), seat, choice.sentence)
        for state in played()[::4]
        for seat in EMPIRES.phase(state).awaited
        for choice in EMPIRES.choices(EMPIRES.view(state, seat, {}), [])
    ]
    for stored, seat, text in offered:
        _read(canonical, stored, seat, text)
        if peer:
            next(peer)
    figure = canonical.median("Read and check a one-clause order", 0.3)
    yield figure._replace(floor=None)
    name = "  against `diplomacy` setting one of its own"
    if peer:
        yield Figure(name, figure.value / figure.floor, "×", 1, f"{figure.value:.3f} ms against {figure.floor:.3f}")
    else:
        yield f"{name}: NOT MEASURED. It needs: pip install -e '.[bench]'"
    for stored, seat, text in offered[::5]:
        _read(searched, stored, seat, text.lower())
    yield searched.median("  in lower case, which takes a search", 0.3)
    for text in SLOPPY * 200:
        _read(sloppy, offered[0][0], 1, text)
    yield sloppy.median("  typed sloppily", 0.3)


def _read(stopwatch, stored, seat, text):
    state = EMPIRES.decode_state(stored, EMPIRES.state_version)
    with stopwatch.lap():
        receipt = EMPIRES.read(EMPIRES.view(state, seat, {}), [], text)
    assert len(receipt.accepted) == 1, receipt


def _peers_orders(stopwatch):
    """At each step it times one more of the orders that the peer lists in a game among random players."""
    import diplomacy

    game, rng = diplomacy.Game(), Random(1)
    while True:
        possible = game.get_all_possible_orders()
        for power in game.powers:
            by_place = [sorted(set(possible[place]) - {"WAIVE"}) for place in game.get_orderable_locations(power)]
            for order in chain.from_iterable(by_place):
                with stopwatch.floor():
                    game.set_orders(power, [order])
                assert len(game.get_orders(power)) == 1 and not game.error, order
                game.clear_orders(power)
                yield
            game.set_orders(power, [rng.choice(orders) for orders in by_place if orders])
        game.process()
        game.error.clear()  # A random player may order more builds than it has.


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
    figure = stored.median("Store an order durably, through the services")
    return figure._replace(target=round(4 * figure.floor, 2))
