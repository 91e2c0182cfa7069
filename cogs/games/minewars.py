"""/minewars: MineWars' orders, as subcommands."""

import re

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.services.caller import Caller
from bot.services.store.snapshot import Snapshot
from cogs.games.base import GameCog
from cogs.games.completion import Completer, completer
from cogs.host import Host
from cogs.ui.menus import matching

_ITEMS = [Choice(name=item, value=item) for item in ("mine", "decoy")]
_LAST_OF_A_LIST = re.compile(r"(.*[ ,])?(.*)", re.DOTALL)


def _offered(game: Snapshot, caller: Caller, opening: str) -> list[str]:
    """How each of the seat's legal orders goes on from this opening, in the order of the menus."""
    sentences = (choice.sentence for choice in game.choices(game.player(caller)))
    return [sentence.removeprefix(opening) for sentence in sentences if sentence.startswith(opening)]


def _tiles(opening: str) -> Completer:
    """Completes the last tile of a list."""

    def source(game: Snapshot, caller: Caller, typed: str, given: app_commands.Namespace) -> list[str]:
        found = _LAST_OF_A_LIST.fullmatch(typed.upper())
        assert found
        before, last = found[1] or "", found[2]
        named = re.findall(r"\w+", before)
        offered = _offered(game, caller, opening.format(given.item or "mine"))
        tiles = [tile for tile in offered if tile.isalnum() and tile.startswith(last) and tile not in named]
        tiles.sort(key=lambda tile: tile != last)  # Enter picks the first, and K1 must not become K12.
        if re.fullmatch(r"[A-Z]+[0-9]+", last) and last not in tiles:
            tiles.insert(0, last)
        return [before + tile for tile in tiles]

    return completer(source)


_cities = completer(lambda game, caller, typed, _: matching(typed, _offered(game, caller, "Ban ")))


class MineWars(GameCog):
    key = "minewars"
    group = app_commands.Group(name="minewars", description="Orders for MineWars")

    @group.command(description="Vote for one or two cities in which nobody should start")
    @app_commands.describe(city="Its name or number", second="Your second vote")
    @app_commands.autocomplete(city=_cities, second=_cities)
    async def ban(self, interaction: discord.Interaction, city: str, second: str = "") -> None:
        await self.submit(interaction, f"Ban {city}\nBan {second}" if second else f"Ban {city}")

    @group.command(description="Take tiles next to yours, up to six a round")
    @app_commands.describe(tiles="One or several, in order: K12 K13")
    @app_commands.autocomplete(tiles=_tiles("Capture "))
    async def capture(self, interaction: discord.Interaction, tiles: str) -> None:
        await self.submit(interaction, f"Capture {tiles}")

    @group.command(description="Mark tiles as dangerous: free, and private")
    @app_commands.describe(tiles="One or several: J9 J10")
    @app_commands.autocomplete(tiles=_tiles("Flag "))
    async def flag(self, interaction: discord.Interaction, tiles: str) -> None:
        await self.submit(interaction, f"Flag {tiles}")

    @group.command(description="Take your flags off tiles")
    @app_commands.describe(tiles="One or several: J9 J10")
    @app_commands.autocomplete(tiles=_tiles("Unflag "))
    async def unflag(self, interaction: discord.Interaction, tiles: str) -> None:
        await self.submit(interaction, f"Unflag {tiles}")

    @group.command(description="Hide a mine (3 BU) or a decoy (2 BU) on your land, up to three a round")
    @app_commands.describe(item="What to hide", tiles="One or several of your own: K11 K12")
    @app_commands.choices(item=_ITEMS)
    @app_commands.autocomplete(tiles=_tiles("Deploy a {} at "))
    async def deploy(self, interaction: discord.Interaction, item: str, tiles: str) -> None:
        await self.submit(interaction, f"Deploy a {item} at {tiles}")

    @group.command(description="Destroy land in sight, and all that is on it: 1 BU, and 2 BU a tile")
    @app_commands.describe(tiles="All the tiles of this round's one strike: M7 M8")
    @app_commands.autocomplete(tiles=_tiles("Strike "))
    async def strike(self, interaction: discord.Interaction, tiles: str) -> None:
        await self.submit(interaction, f"Strike {tiles}")

    @group.command(description="See what is on a foreign tile in sight: 5 BU")
    @app_commands.describe(tile="Such as M9")
    @app_commands.autocomplete(tile=_tiles("Reveal "))
    async def reveal(self, interaction: discord.Interaction, tile: str) -> None:
        await self.submit(interaction, f"Reveal {tile}")

    @group.command(description="Use up a tile for 100 coins, or 250 if it is fertile")
    @app_commands.describe(tile="Your land, in a region of your own")
    @app_commands.autocomplete(tile=_tiles("Harvest "))
    async def harvest(self, interaction: discord.Interaction, tile: str) -> None:
        await self.submit(interaction, f"Harvest {tile}")

    @group.command(description="Build a watch tower, which sees 5 tiles: 30 BU")
    @app_commands.describe(tile="Your land, in a region of your own")
    @app_commands.autocomplete(tile=_tiles("Build a watch tower at "))
    async def tower(self, interaction: discord.Interaction, tile: str) -> None:
        await self.submit(interaction, f"Build a watch tower at {tile}")

    @group.command(description="Finish your part in this round")
    async def done(self, interaction: discord.Interaction) -> None:
        await self.submit(interaction, "Done")


async def setup(bot: Host) -> None:
    await bot.add_cog(MineWars(bot))
