"""`every turn` and `repeat last turn`."""

import pytest

from bot.services.caller import GM, Caller

ONE = Caller(seat=1)
FLEET, RENT = "Build 1 regular fleet in Paradis", "Rent out Stain"


@pytest.mark.parametrize(
    ("text", "draft", "standing"),
    [
        ("every turn: build a fleet", [FLEET], [FLEET]),
        ("Rent out Stain. **Each turn**, build a fleet", [RENT, FLEET], [FLEET]),
        (
            "Every turn:\n- build a fleet\n- rent out Stain\n\nsell 9 tech",
            [FLEET, RENT],
            [FLEET, RENT],
        ),
        ("every turn: build a fleet, sell 9 tech, done", [FLEET], [FLEET]),
        ("Rent out Stain and every turn: build a fleet", [RENT, FLEET], [FLEET]),
        ("build a fleet every turn", [FLEET], [FLEET]),
        ("every turn build a fleet and rent out Stain", [FLEET, RENT], [FLEET, RENT]),
        ("rent out Stain, and build a fleet each turn", [], []),
        ("every turn:\nbuild a fleet", [FLEET], [FLEET]),
        ("every turn: build a fleet. This turn: rent out Stain", [FLEET, RENT], [FLEET]),
        ("every turn: build a fleet\nunless I have fewer than 3", [], []),
        ("build a fleet. Every turn.", [], []),
        ("~~every turn: build a fleet~~", [], []),
        ("If red attacks:\nevery turn: build a fleet", [], []),
        ("every turn: build a fleet if I can", [], []),
        ("every turn: build a fleet?", [], []),
    ],
)
async def test_what_stands(warroom, game, text, draft, standing):
    after = (await warroom.orders.send(game, ONE, text)).game
    assert (after.sentences(1), after.seats[1].standing, after.drafts[1].ready) == (draft, standing, False)


async def test_standing_orders_fill_each_draft_and_what_fails_is_told_in_private(warroom, game):
    await warroom.overrides.edit(game, GM, "Set The Empire's technetium to 4")
    await warroom.orders.send(game, ONE, "every turn: sell all tech\nevery turn: rent out Stain")
    after = await warroom.ticker.resolve(game)
    assert (after.sentences(1), after.awaited) == (["Sell 1 technetium"], [1, 2, 3])
    notice = (await warroom.outbox.drain(game))[-1]
    assert notice.private_to == 1 and "Stain is rented out already" in notice.text()

    assert (await warroom.orders.send(game, ONE, "cancel every turn 3")).refused
    await warroom.orders.send(game, ONE, "cancel every turn 1")
    assert (await warroom.ticker.resolve(game)).seats[1].standing == [RENT]
    assert (await warroom.orders.send(game, ONE, "stop my standing orders please, done")).game.seats[1].standing == []


async def test_repeating_reports_what_is_no_longer_legal(warroom, game):
    assert "no orders last turn" in (await warroom.orders.send(game, ONE, "repeat last turn")).refused[0].reason
    await warroom.orders.send(game, ONE, f"{FLEET}; {RENT}")
    await warroom.ticker.resolve(game)
    for text in (
        "don't repeat last turn",
        "repeat last turn?",
        "repeat last turn unless red attacks",
        "repeat last turn. But not the gift.",
        "repeat last turn, but not the move",
        "If red stays put\nrepeat last turn",
        "repeat last turn. Just kidding.",
        "repeat last turn in Stain",
    ):
        assert not (await warroom.orders.send(game, ONE, text)).accepted
    answer = await warroom.orders.send(game, ONE, "Repeat last turn please, done")
    assert (answer.accepted, [text for text, _ in answer.refused], answer.game.awaited) == ([FLEET], [RENT], [1, 2, 3])


async def test_repeating_does_not_double_a_standing_order(warroom, game):
    await warroom.orders.send(game, ONE, "every turn: give green 1 cash\n\nbuild a fleet")
    await warroom.ticker.resolve(game)
    assert (await warroom.orders.send(game, ONE, "repeat last turn")).accepted == [FLEET]
