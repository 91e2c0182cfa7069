"""`warroom demo`: a game's demo script, played at the table."""

from pathlib import Path

import assets
from bot.cli.play import echoed
from bot.cli.script import entries
from bot.cli.table import open_table, write_map
from bot.engine.errors import Refusal
from bot.games import registry


async def play_demo(name: str, out: Path) -> None:
    rules = registry.find(name)
    _make_directory(out)
    maps = 0
    async with open_table() as table:
        for entry in entries(assets.read_text(rules.demo)):
            reply = await table.answer(entry)
            print("\n".join(filter(None, (echoed(entry), reply.receipt))))
            for post in reply.posts:
                print(f"\n{post.text()}\n")
                if post.has_map and (picture := await table.warroom.outbox.picture(post)):
                    maps += 1
                    path = out / f"{rules.key}-{maps:02}.png"
                    write_map(path, picture.png)
                    print(f"Map: {path}\n")
    print(f"The {maps} maps of this game are in the directory {out}.")


def _make_directory(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the directory {path}: {error.strerror}. Name another with --out.") from None
