"""Keeping track of a long frontier from close-ups."""

from bot.games.minewars.content.island import geography
from bot.games.minewars.orders.menus import ELSEWHERE
from bot.games.minewars.picture.closeup import window_on
from bot.games.minewars.state.frontier import frontier
from tests.games.minewars.positions import GAME, ISLAND, after, cell, played, position

ROAD = "Give J9, I9, H8, G8, F7, N10, O10, P10, Q10, R10 and S10 to Blue. Put a mine at H7, E8, D6 and G7"


def elsewhere(state, seat=1):
    return [choice for choice in GAME.choices(GAME.view(state, seat, {}), []) if choice.path[0] == ELSEWHERE]


def told(state, seat, text, listener):
    return [event.text for event in played(state, seat, text).events if event.audience == (listener,)]


def test_every_capture_is_offered_once_under_a_picture_that_shows_its_neighbours():
    state = position(ROAD)
    view, offered = GAME.view(state, 1, {}), []
    for choice in elsewhere(state):
        verb, name = choice.sentence.split()
        middle = cell(GAME.focus_on_menu(view, [], choice.path[:2]))
        shown = window_on(ISLAND.field, [middle]).cells(ISLAND.field)
        assert view.owns(middle) and set(geography(ISLAND).around[cell(name)]) <= set(shown)
        offered += [cell(name)] * (verb == "Capture")
    assert sorted(offered) == frontier(view)


def test_land_that_fits_one_picture_has_nowhere_else_to_look():
    assert elsewhere(position()) == []


def test_the_front_where_land_was_lost_comes_first():
    state = after(position(ROAD), 1, "Flag S11")
    assert "lost" not in elsewhere(state)[0].path[1]
    assert elsewhere(after(state, 2, "Capture E7 and F7"))[0].path[1].endswith("facing Red · land just lost")


def test_a_close_up_of_a_zero_slides_to_the_frontier():
    view = GAME.view(after(position(), 1, "Capture L8"), 1, {})
    assert view.digit(cell("L8")) == "0"
    assert not set(frontier(view)) & set(window_on(ISLAND.field, [cell("L8")]).cells(ISLAND.field))
    assert "around L8. Next to your land: F5" in GAME.picture(view, focus="L8").alt


def test_a_player_is_told_of_digits_that_a_rival_changes():
    state = position(ROAD + ". Set Red's purse to 9999. Give E7 to Red")
    assert told(state, 2, "Deploy a decoy at E7", 1) == ["Your digits changed: F7 from 2 to 3*."]
    assert told(state, 2, "Strike G7", 1) == ["Your digits changed: F7 from 2 to 1 and G8 from 2 to 1."]
    assert told(state, 2, "Deploy a mine at E4", 1) == []
    assert not any("digits" in text for text in told(state, 1, "Strike G7", 1))
