"""The games that the bot can run. This is the only module outside a game's package and cog that names it."""

from importlib import import_module
from pathlib import Path

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted
from bot.games.empires.game import SpaceEmpires

_OTHERS = {
    "squares": ("TurnBased", "TurnSpaced"),
    "duel": ("HexDuel",),
    "minewars": ("MineWars",),
    "war": ("RulesOfWar",),
}
GAMES: dict[str, AnyGame] = {game.key: game for game in (SpaceEmpires(),)}
for _package, _classes in _OTHERS.items():
    if (Path(__file__).parent / _package / "game.py").exists():
        for _name in _classes:
            _game = getattr(import_module(f"bot.games.{_package}.game"), _name)()
            GAMES[_game.key] = _game


def find(name: str) -> AnyGame:
    """A game by its key or its title, in any case."""
    wanted = " ".join(name.lower().split())
    for game in GAMES.values():
        if wanted in (game.key, game.title.lower()):
            return game
    known = listed((f"{game.key} ({game.title})" for game in GAMES.values()), "or")
    raise Refusal(f"There is no game called {quoted(name)}. You can play {known}.")
