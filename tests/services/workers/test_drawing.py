import multiprocessing

import pytest

from bot.games.registry import GAMES
from bot.services.workers import drawing
from tests.games.conformance import first_state


@pytest.mark.slow
async def test_its_own_process_draws_every_game_as_a_thread_does_and_is_replaced_if_it_dies():
    boards = [(game, game.view(first_state(game, "seats=2", 1), 1, {})) for game in GAMES.values()]
    others = set(multiprocessing.active_children())
    with drawing.own_process():
        await drawing.draw(GAMES["duel"], [], dict(boards)[GAMES["duel"]], (), None)
        [first] = set(multiprocessing.active_children()) - others
        first.kill()  # Another takes its place.
        apart = [await drawing.draw(game, [], view, (), None) for game, view in boards]
    assert apart == [await drawing.draw(game, [], view, (), None) for game, view in boards]
