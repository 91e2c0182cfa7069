"""MineWars' pictures. Each is drawn from a view and from nothing else, so none can show a secret."""

from bot.engine.pictures import Picture
from bot.games.minewars.picture.closeup import draw_crop
from bot.games.minewars.picture.scene import scene_of
from bot.games.minewars.picture.whole import draw_whole
from bot.games.minewars.state.view import View


def draw(view: View, focus: str | None = None) -> Picture:
    """The whole map, or a crop around the cells that `focus` names, with spaces between them."""
    return draw_crop(view, focus) if focus and focus.strip() else draw_whole(scene_of(view))
