"""A computer's part in ending a game."""

from msgspec.structs import replace

from bot.services.delivery.posts import Post
from bot.services.play import draws
from bot.services.play.endings import Ending
from bot.services.play.phases import call_off
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Computer


async def offer_draw(change: Change, seat: int) -> None:
    """Each computer answers at once. A stand-in leaves the answer to its player."""
    game, answers = change.snapshot(), []
    for other in game.deciding if not game.drafts[seat].offers_draw else ():
        held, side = game.seats[other], game.sides[other].name
        if held.computer is Computer.SEAT:
            agrees = _would_draw(game, other)
            if agrees != game.drafts[other].offers_draw:
                draws.record(change, other, agrees)
            verdict = "agrees to a draw" if agrees else "declines the draw, since it thinks that it is ahead"
            answers.append(Post("notice", f"{side} ({held.player}) {verdict}"))
        elif held.computer and other != seat and not game.drafts[other].offers_draw:
            post = Post("notice", f"Only {held.person} can agree to a draw for {side}", ("/game draw does so.",))
            answers.append(replace(post, users=(held.user,) if held.user else ()))
    await draws.offer(change, seat, True)
    for post in answers if change.game.outcome is None else ():
        change.post(post)


def _would_draw(game: Snapshot, seat: int) -> bool:
    """Unless, as far as it can see, it is stronger than every rival."""
    strength = game.rules.strength(game.view(seat))
    rivals = [strength[other] for other in game.phase.playing if other != seat and other in strength]
    return not rivals or strength.get(seat, 0) <= max(rivals)


def only_computers(game: Snapshot, leaving: int | None = None) -> bool:
    return all(game.seats[seat].computer is Computer.SEAT for seat in game.phase.playing if seat != leaving)


async def end_if_deserted(change: Change, before: Snapshot) -> None:
    """Computers do not play on by themselves, filling the channel, once the last person is out."""
    if not change.game.had_computer or only_computers(before):
        return
    game = change.snapshot()
    if game.outcome is None and only_computers(game):
        leaders, playing = game.rules.ranking(game.state)[0], game.phase.playing
        winners = leaders if len(leaders) < len(playing) else ()
        change.journal("override", what="end", by="The referee", reason="Only computers are left", winners=winners)
        await call_off(change, Ending.ONLY_COMPUTERS, winners)
