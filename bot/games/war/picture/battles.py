"""One Battle Map in full, or several side by side."""

from collections.abc import Sequence

from PIL import Image

from bot.boards.terrain import Terrain
from bot.drawing.palette import SIDE_COLOURS, SPACE, WHITE, ink_on, rgb
from bot.drawing.sprites import Sprite, piled, row, words
from bot.games.war import orders
from bot.games.war.battles import Battle, Party, Unit
from bot.games.war.picture import describe, ground, page, signs
from bot.games.war.picture.scene import Scene
from bot.games.war.picture.symbols import likeness, symbol
from bot.games.war.state import State, View

MOST_TILES = 6


def single(view: View, battle: Battle, draft: Sequence[orders.Order], focus: Unit | None = None) -> Image.Image:
    board, scene = view.board, Scene(view, battle, draft, ground.LARGE, focus)
    width = scene.image.width
    title = page.heading(f"Battle in {board.map.area(battle.area).label}", describe.round_of(battle), width)
    sides = signs.spread([_side(board, battle, party, True) for party in battle.parties], width - 2 * page.MARGIN)
    facts = page.paragraph(describe.unit_facts(board, battle, focus), width, WHITE) if focus else []
    return page.framed(scene.image, [title, sides], facts + _legend(board, [battle], scene.key, width))


def several(view: View, battles: Sequence[Battle], draft: Sequence[orders.Order]) -> Image.Image:
    board, shown, key, tiles = view.board, battles[:MOST_TILES], dict[str, Sprite](), []
    for battle in shown:
        scene = Scene(view, battle, draft, ground.SMALL)
        key |= scene.key
        west, east = (_side(board, battle, party, False) for party in battle.parties)
        name = words(f"{battle.area} · {describe.round_of(battle)}", 40, WHITE)
        tiles.append(page.framed(scene.image, [signs.spread([west, name, east], 760)], []))
    wide, high = tiles[0].size
    body = Image.new("RGB", (2 * wide, (len(tiles) + 1) // 2 * high), rgb(SPACE))
    for place, tile in enumerate(tiles):
        body.paste(tile, (place % 2 * wide, place // 2 * high))
    others = ", ".join(str(battle.area) for battle in battles[MOST_TILES:])
    advice = f"Also in {others}. " * bool(others) + f"For one in full, use /map with “Battle in {shown[0].area}”."
    title = page.heading(f"{len(battles)} battles", f"Turn {board.turn}", body.width)
    return page.framed(
        body, [title], page.paragraph(advice, body.width, WHITE) + _legend(board, shown, key, body.width)
    )


def _side(board: State, battle: Battle, party: Party, large: bool) -> Sprite:
    nation = board.name(party.seat)
    ink = ink_on(SIDE_COLOURS[nation])
    parts = [signs.emblem(nation, 34, ink)]
    if large:
        role = "attacks" if party is battle.attacker else "defends"
        parts += [words(describe.party_name(board, party), 38, ink), words(role, 34, ink, bold=False)]
    content = row([*parts, words(signs.short(board.table.worth(board.forces_of(battle, party))), 42, ink)], 12)
    return piled(signs.plate(content.width + 30, 60, SIDE_COLOURS[nation]), content)


def _legend(board: State, battles: Sequence[Battle], key: dict[str, Sprite], width: int) -> list[Sprite]:
    terrains = {terrain for battle in battles for terrain in battle.field.ground.values()}
    shown = {
        kind.name for each in battles for unit in each.units for kind in signs.leading(board.table, unit.force)[:2]
    }
    kinds = [kind for kind in board.table.kinds if kind.name in shown][:30]
    return [
        *page.flowed((page.terrain_entry(terrain) for terrain in Terrain if terrain in terrains), width),
        *page.flowed((page.entry(symbol(likeness(kind), 60, WHITE), kind.name) for kind in kinds), width),
        *page.flowed((page.entry(sign, meaning) for meaning, sign in key.items()), width),
    ]
