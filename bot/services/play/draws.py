"""Offers of a draw. The game is drawn once every seat still playing has one standing."""

from msgspec.structs import replace

from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.services.delivery.posts import Post
from bot.services.play.phases import draw_if_agreed
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Computer


async def offer(change: Change, seat: int) -> None:
    """Each computer answers at once. A stand-in leaves the answer to its player."""
    game, answers = change.snapshot(), []
    for other in game.deciding if not game.drafts[seat].offers_draw else ():
        held, side = game.seats[other], game.sides[other].name
        if held.computer is Computer.SEAT:
            agrees = _would_draw(game, other)
            if agrees != game.drafts[other].offers_draw:
                change.offer_draw(other, agrees)
            verdict = "agrees to a draw" if agrees else "declines the draw, since it thinks that it is ahead"
            answers.append(Post("notice", f"{side} ({held.player}) {verdict}"))
        elif held.computer and other != seat and not game.drafts[other].offers_draw:
            post = Post("notice", f"Only {held.person} can agree to a draw for {side}", ("/game draw does so.",))
            answers.append(replace(post, users=(held.user,) if held.user else ()))
    await _set_offer(change, seat, True)
    for post in answers if change.game.outcome is None else ():
        change.post(post)


async def take_back(change: Change, seat: int) -> None:
    await _set_offer(change, seat, False)


def _would_draw(game: Snapshot, seat: int) -> bool:
    """Unless, as far as it can see, it is stronger than every rival."""
    strength = game.rules.strength(game.view(seat))
    rivals = [strength[other] for other in game.phase.playing if other != seat and other in strength]
    return not rivals or strength.get(seat, 0) <= max(rivals)


async def _set_offer(change: Change, seat: int, offered: bool) -> None:
    game = change.snapshot()
    if game.drafts[seat].offers_draw == offered:
        raise Refusal(f"You have {'already' if offered else 'not'} offered a draw in {game.phase.title}.")
    change.offer_draw(seat, offered)
    others = [other for other in game.deciding if other != seat and not game.drafts[other].offers_draw]
    if not offered:
        change.announce(f"{game.sides[seat].name} takes back its offer of a draw")
    elif others:
        names = listed(game.sides[other].name for other in others)
        needs = f"It needs {names} to agree, with /game draw, before {lapse(game, seat)} ends."
        change.announce(f"{game.sides[seat].name} offers a draw", [needs], others)
    await draw_if_agreed(change)


def lapse(game: Snapshot, seat: int) -> str:
    """The turn with which an offer by this seat would lapse."""
    return "the next player's turn" if game.draw_offer_lasts(seat) else game.phase.title
