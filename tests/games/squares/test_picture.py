from io import BytesIO

import pytest
from PIL import Image

from bot.engine.errors import Refusal
from bot.games.squares.content.board import cell_called
from bot.games.squares.picture.ground import SIDES, middle
from tests.games.squares.positions import BASED, SPACED, played, position, read, started

both = pytest.mark.parametrize("game", [BASED, SPACED], ids=lambda game: game.key)


def colours_at(picture, *names):
    """Left of each cell's middle, where there is no lettering."""
    image = Image.open(BytesIO(picture.png)).convert("RGB")
    return [int.from_bytes(bytes(image.getpixel((x - 36, y)))) for x, y in (middle(cell_called(it)) for it in names)]


@both
def test_a_draft_is_drawn_as_carried_out_and_then_as_the_last_turn(game):
    state = position(game, "Scout H4", "Scout H9")
    text = "Move S1 to H8 and attack H9"
    before, drafted = (game.picture(game.view(state, 1, {}), draft) for draft in ([], read(game, state, text).draft))
    assert colours_at(before, "H4", "H9") == colours_at(drafted, "H8", "H9") == [SIDES[1], SIDES[2]]
    assert colours_at(drafted, "H4") != [SIDES[1]] and "after your orders" in drafted.alt
    after = played(game, state, text)
    assert (len(after.trails), len(after.hits)) == (1, 1) and "S1 Scout at H8" in game.picture(
        game.view(after, None, {})
    ).alt


@both
def test_a_units_reach_shows_where_it_can_go_and_what_it_can_hit(game):
    view = game.view(position(game, "Scout H4", "Scout H5"), 1, {})
    plain, focused = game.picture(view), game.picture(view, [], "s1")
    assert "hit S2 Scout at H5 for 4" in focused.alt
    assert [a == b for a, b in zip(*(colours_at(it, "J4", "P4") for it in (plain, focused)), strict=True)] == [
        False,
        True,
    ]


@both
def test_cards_and_the_roster(game):
    view = game.view(started(game), 1, {})
    assert game.picture(view, [], "card scouts").alt.startswith("The card of Scout: health")
    assert all(kind.name in game.picture(view, [], "roster").alt for kind in view.state.settings.roster.kinds)
    for focus, reason in (("Dragon", "Name T"), ("roster 2", "1 page")):
        with pytest.raises(Refusal, match=reason):
            game.picture(view, [], focus)
