"""Every game's pictures, against the encoding of their own pixels. The star map is also timed against a peer."""

import asyncio
import time
from importlib.util import find_spec

import assets
from bot.content.painted import gallery
from bot.drawing.saving import decode, png_of
from bot.engine.options import Supplies
from bot.games.empires.orders import Move
from bot.games.empires.pieces import Fleet
from bot.games.empires.rules.setup import MAP as STAR_MAP
from bot.games.minewars.state import name_of
from bot.games.registry import GAMES
from bot.services.library.first_maps import draw_ahead
from bot.services.warroom import Warroom
from bot.services.workers import drawing
from tests.bench.figures import Figure, Stopwatch
from tests.bench.games import EMPIRES, history, played
from tests.games.own.files import FromFile
from tests.games.war.scenes import crowded, join_battle, opening
from tests.support.boards import MAP, late_game
from tests.support.paintings import STYLES, paint

WHOLE, CROP = 2, 3
WARMING = 3
"""So many pictures of each series are not timed."""


def figures(directory):
    yield from _first_maps(directory)
    yield from _empires()
    yield _against_the_peer()
    yield from _duels_and_squares()
    yield from _minewars()
    yield from _war()
    for name in GAMES["own"].file_option.material.shipped:
        game = FromFile(assets.read_text(f"own/{name}.toml"))
        yield _series(f"From a file: {name}", WHOLE, game, _views(game, history(game, "", 4, 16)))


def _views(game, states):
    return [game.view(state, 1, {}) for state in states]


def _series(name, target, game, views, focus=lambda view: None, draft=()):
    stopwatch, own, largest = Stopwatch(time.process_time), Stopwatch(time.process_time), 0
    for place, view in enumerate(views):
        timer = Stopwatch() if place < WARMING else stopwatch
        png = timer.draw(game.picture, view, draft, focus(view)).png
        largest, (pixels, palette) = max(largest, len(png)), decode(png)
        with own.lap():
            png_of(pixels, palette)
    figure = stopwatch.median(name)
    note = f"{figure.value:.1f} ms against {figure.floor:.1f} ({own.median(name).value:.1f} by our encoder)"
    note += f", n={len(stopwatch.laps)}, up to {largest // 1000} KB"
    return Figure(name, figure.value / figure.floor, "×", target, note)


def _first_maps(directory):
    async def waits(ahead):
        async with await Warroom.open(f"sqlite:///{directory}/first-{ahead}.db") as warroom:
            games = [await warroom.lobby.start_at_once(key, "seats=2") for key in ("empires", "war") for _ in range(2)]
            with drawing.own_process():
                if ahead:
                    await draw_ahead(warroom.store)
                stopwatch = Stopwatch()
                for game in games[::2]:  # The older games, which were not drawn ahead.
                    with stopwatch.lap():
                        await game.picture(1)
        return stopwatch.laps

    for name, warm, cold in zip(
        ("star map", "War Map"), *(asyncio.run(waits(it)) for it in (True, False)), strict=True
    ):
        yield Figure(f"A player's first {name} after a start", warm, "ms", 150, f"{cold:.0f} ms if none is drawn ahead")


def _empires():
    states, draft = played(), [Move(3, Fleet.REGULAR, *border) for border in MAP.borders[:10]]
    yield _series("Space Empires, turns 1-24", WHOLE, EMPIRES, _views(EMPIRES, states[:24]))
    yield _series("  turns 58-80", WHOLE, EMPIRES, _views(EMPIRES, states[57:]))
    yield _series("  a crowded board", WHOLE, EMPIRES, _views(EMPIRES, map(late_game, range(20))))
    yield _series("  with ten moves", WHOLE, EMPIRES, _views(EMPIRES, map(late_game, range(20, 40))), draft=draft)
    yield _series("  a close-up", CROP, EMPIRES, _views(EMPIRES, states[40:57]), lambda view: "Stain")
    galaxy = STAR_MAP.material.read(paint(STYLES["numbers"], areas=60, size=(1600, 1600)).upload)
    gallery.hang(galaxy.painting)
    painted = history(EMPIRES, "", 4, 14, supplies=Supplies({("map", None): galaxy}))
    yield _series("  on a painting of 60 areas", WHOLE, EMPIRES, _views(EMPIRES, painted))
    sizes = [len(EMPIRES.picture(view, draft).png) / 1000 for view in _views(EMPIRES, [states[-1], late_game(0)])]
    yield Figure("  the size of a late map", max(sizes), "KB", 700)


def _against_the_peer():
    name = "The star map, as a share of `diplomacy` drawn by cairosvg"
    if not (find_spec("diplomacy") and find_spec("cairosvg")):
        return f"{name}: NOT MEASURED. It needs Cairo, and: pip install -e '.[bench]'"
    import cairosvg
    import diplomacy

    stopwatch, game = Stopwatch(time.process_time), diplomacy.Game()
    for view in _views(EMPIRES, played()[24:40]):
        with stopwatch.lap():
            EMPIRES.picture(view)
        with stopwatch.floor():
            cairosvg.svg2png(bytestring=game.render().encode(), output_width=1600)
    figure = stopwatch.median(name)
    note = f"{figure.value:.0f} ms against {figure.floor:.0f}, so {figure.floor / figure.value:.1f} times as fast"
    return Figure(name, 100 * figure.value / figure.floor, "%", 10, note)


def _duels_and_squares():
    for game in (GAMES["turnbased"], GAMES["turnspaced"]):
        views = _views(game, history(game, "", 2, 16))[2:]
        yield _series(game.title, WHOLE, game, views)
        yield _series("  a unit's reach", WHOLE, game, views, lambda view: view.state.units[0].label)
    duel = GAMES["duel"]
    for name, options in (("Hex Duel", ""), ("  five ships a side", "ships=5 hull=2 asteroids=40")):
        yield _series(
            name, WHOLE, duel, _views(duel, (it for seed in (1, 2) for it in history(duel, options, 2, 16, seed)))
        )


def _minewars():
    game = GAMES["minewars"]
    for radius in (15, 48):
        states = list(history(game, f"radius={radius} bans=0 seed=1", 6, 16))
        views = _views(game, states)
        yield _series(f"MineWars at radius {radius}: a player's map", WHOLE, game, views)
        yield _series("  the whole board, with every mine", WHOLE, game, map(game.hindsight, states))
        yield _series("  a close-up", CROP, game, views, lambda it: name_of(it.island, max(0, it.owners.rfind("1"))))


def _war():
    war, one, four = GAMES["war"], opening(), opening()
    views = _views(war, history(war, "", 6, 20))
    yield _series("Rules of War: the War Map", WHOLE, war, views, lambda view: "War Map")
    yield _series("  an area", CROP, war, views, lambda view: "Area 14")
    join_battle(one, 14)
    for area in (9, 13, 14, 63):
        join_battle(four, area)
    for name, target, board, focus in (
        ("the War Map, with 6 x 15 contingents", WHOLE, crowded(), "War Map"),
        ("a Battle Map", WHOLE, one, None),
        ("a unit's reach", WHOLE, one, "Unit 4"),
        ("four Battle Maps", WHOLE, four, None),
        ("a kind's card", CROP, one, "Tank"),
    ):
        yield _series(f"  {name} (one board)", target, war, _views(war, [board] * 15), lambda view, at=focus: at)
