from bot.games.registry import GAMES
from cogs.ui.menus import Menu
from tests.bench.games import played
from tests.support.boards import late_game

EMPIRES = GAMES["empires"]


def test_the_first_choices_give_the_same_top_menu_as_all_of_them():
    shapes = set()
    for board in (*played(7)[::2], late_game(0)):
        for seat in board.playing:
            view, draft = EMPIRES.view(board, seat, {}), []
            for place in (0, -1, -1):
                every, some = Menu(EMPIRES.choices(view, draft)), Menu(EMPIRES.top_choices(view, draft))
                assert some.opened().entries() == every.opened().entries()
                assert len(some.choices) < len(every.choices)
                shapes.add(tuple(entry.label for entry in some.entries()))
                draft = EMPIRES.read(view, draft, every.choices[place].sentence).draft
    assert len(shapes) > 2 and any("Attack" in shape for shape in shapes)
