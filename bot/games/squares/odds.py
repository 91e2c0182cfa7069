"""/odds, which with no dice is a shot's arithmetic."""

from collections.abc import Sequence

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.games.squares.orders import Order
from bot.games.squares.orders.plan import drafted
from bot.games.squares.rules.turn import Play
from bot.games.squares.state import SEATS, Stage, View

_CERTAIN = "No dice are rolled, so this is certain."


def odds(game: AnyGame, view: View, draft: Sequence[Order], text: str) -> list[str]:
    """Anyone may ask about any shot on the board, whoever's turn it is and whatever actions are left."""
    account = drafted(view, draft)
    state = account.state if isinstance(account, Play) else view.state
    if state.stage is not Stage.PLAY:
        raise Refusal("No shot can be fired until both squads are deployed.")
    if not text.strip() and isinstance(account, Play) and account.shots:
        return [_CERTAIN, *map(str, account.shots)]
    reasons = []
    for seat in sorted(SEATS, key=lambda seat: seat != (view.seat or state.active)):
        supposed = View(state.supposing_turn_of(seat), seat)
        receipt = game.read(supposed, [], text)
        play = drafted(supposed, receipt.draft)
        if isinstance(play, Play) and play.shots and not receipt.refused:
            return [_CERTAIN, *map(str, play.shots)]
        reasons += [reason for _, reason in receipt.refused[:1]]
    reasons.sort(key=lambda reason: "not yours" in reason or "your own" in reason)
    raise Refusal(reasons[0] if reasons else "Name a shot, such as “Attack H8 with T1”. A move may come before it.")
