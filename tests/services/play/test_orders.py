import asyncio

import pytest

from bot.engine.errors import Refusal
from bot.services.caller import GM, Caller
from bot.services.errors import Late, Repeated

ONE, TWO, THREE = (Caller(seat=seat) for seat in (1, 2, 3))


async def test_a_draft_survives_a_restart_and_counts_without_ready(warroom, game, open_warroom):
    await warroom.orders.send(game, ONE, "build a tda in Khanid")
    await warroom.close()
    warroom = await open_warroom()
    assert (await warroom.snapshot(game)).sentences(1) == ["Build a TDA in Khanid"]
    assert (await warroom.ticker.resolve(game)).state.owner("Khanid") == 1


async def test_no_order_is_lost_between_concurrent_writers(warroom, game, open_warroom, journal):
    writers = (warroom, await open_warroom())
    await warroom.overrides.edit(game, GM, "Set The Empire's cash to 1000")
    regions = ("Aridia", "Cache", "Catch", "Fade", "Feyth", "Impass", "Khanid", "Oasa", "Placid", "Yulai")
    orders = [f"Build a TDA in {region}" for region in regions]
    await asyncio.gather(*(writers[index % 2].orders.send(game, ONE, order) for index, order in enumerate(orders)))
    assert sorted((await warroom.snapshot(game)).sentences(1)) == orders
    assert len(journal("orders")) == 10


async def test_a_repeated_request_does_nothing_even_after_a_restart(warroom, game, open_warroom):
    caller = Caller(seat=1, request=99)
    await warroom.orders.send(game, caller, "Give 5 cash to The Alliance")
    for each in (warroom, await open_warroom()):
        with pytest.raises(Repeated):
            await each.orders.send(game, caller, "Give 5 cash to The Alliance")
    assert (await warroom.snapshot(game)).sentences(1) == ["Give 5 cash to The Alliance"]


async def test_an_order_racing_the_resolution_counts_in_it_or_is_late(warroom, game, clock, journal):
    caller = Caller(seat=1, sent_at=clock())
    clock.advance(seconds=1)
    _, _, late = await asyncio.gather(
        warroom.orders.send(game, caller, "Rent out Stain"),
        warroom.ticker.resolve(game),
        warroom.orders.send(game, caller, "Rent out Querious"),
        return_exceptions=True,
    )
    assert isinstance(late, Late)
    assert [order["region"] for order in journal("result")[0]["orders"]["1"]] == ["Stain"]
    assert (await warroom.snapshot(game)).sentences(1) == []


async def test_the_last_ready_resolves(warroom, game):
    await warroom.orders.send(game, ONE, "done")
    assert (await warroom.orders.send(game, ONE, "Rent out Stain")).game.awaited == [2, 3]
    assert (await warroom.orders.ready(game, ONE, False)).game.awaited == [1, 2, 3]
    assert (await warroom.orders.send(game, ONE, "Sell 9 technetium; done")).game.awaited == [1, 2, 3]
    assert [(await warroom.orders.ready(game, seat)).resolved for seat in (ONE, TWO, THREE)] == [False, False, True]
    assert (await warroom.snapshot(game)).phase.title == "Turn 2"


async def test_sealed_orders_reach_no_post(warroom, game):
    await warroom.orders.send(game, ONE, "Rent out Stain")
    assert await warroom.outbox.drain(game) == []


async def test_an_edit_clears_ready_and_drops_only_what_became_illegal(warroom, game):
    await warroom.orders.send(game, ONE, "Build a TDA in Khanid; rent out Stain; done")
    await warroom.orders.ready(game, TWO)
    await warroom.overrides.edit(game, GM, "Set The Empire's cash to 5")
    after = await warroom.snapshot(game)
    assert (after.sentences(1), after.awaited) == (["Rent out Stain"], [1, 2, 3])
    assert [dropped.text for dropped in after.drafts[1].dropped] == ["Build a TDA in Khanid"]
    public, private = await warroom.outbox.drain(game)
    assert (public.private_to, public.pings, private.private_to) == (None, (1, 2), 1)
    assert "Khanid" not in public.text() and "Khanid" in private.text()


async def test_a_withdrawal_takes_its_orders_and_those_that_name_it(warroom, game):
    await warroom.orders.send(game, ONE, "Give 5 cash to The Alliance; done")
    await warroom.orders.send(game, THREE, "Rent out Curse")
    await warroom.orders.ready(game, TWO)
    after = await warroom.seats.remove(game, GM, "3")
    assert (after.sentences(1), after.sentences(3), after.awaited) == ([], [], [1])
    with pytest.raises(Refusal, match="The Alliance is out"):
        await warroom.orders.send(game, THREE, "Rent out Curse")


async def test_the_turn_resolves_if_the_last_awaited_seat_resigns(warroom, game):
    await warroom.orders.ready(game, ONE)
    await warroom.orders.ready(game, TWO)
    assert (await warroom.seats.resign(game, THREE)).phase.title == "Turn 2"


async def test_offers_of_a_draw_lapse_with_the_turn(warroom, game):
    await warroom.orders.offer_draw(game, ONE)
    await warroom.ticker.resolve(game)
    await warroom.seats.remove(game, GM, "3")
    assert (await warroom.orders.offer_draw(game, TWO)).outcome is None
    outcome = (await warroom.orders.offer_draw(game, ONE)).outcome
    assert (outcome.winners, outcome.ranking) == ((), ((1, 2), (3,)))
    assert warroom.store.due == {}


async def test_text_that_cannot_be_stored_as_it_is(warroom, game):
    with pytest.raises(Refusal, match="6,000"):
        await warroom.orders.send(game, ONE, "x" * 6001)
    await warroom.orders.send(game, ONE, "Rent out Stain\n\ud83d")
    assert (await warroom.orders.send(game, ONE, "yes")).accepted == ["Rent out Stain"]
