"""The games that the bot can run. This is the only module outside a game's package and cog that names it."""

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted
from bot.games.duel.game import HexDuel
from bot.games.empires.game import SpaceEmpires
from bot.games.minewars.game import MineWars
from bot.games.squares.game import TurnBased, TurnSpaced
from bot.games.war.game import RulesOfWar

GAMES: dict[str, AnyGame] = {
    game.key: game for game in (SpaceEmpires(), TurnBased(), TurnSpaced(), HexDuel(), MineWars(), RulesOfWar())
}


def find(name: str) -> AnyGame:
    """A game by its key or its title, in any case."""
    wanted = " ".join(name.lower().split())
    for game in GAMES.values():
        if wanted in (game.key, game.title.lower()):
            return game
    known = listed((f"{game.key} ({game.title})" for game in GAMES.values()), "or")
    raise Refusal(f"There is no game called {quoted(name)}. You can play {known}.")
