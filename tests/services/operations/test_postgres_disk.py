"""A trigger gives the error that PostgreSQL gives when it cannot extend a table."""

import pytest
from sqlalchemy.exc import SQLAlchemyError

from bot.services.errors import is_disk_full
from bot.services.operations import health
from tests.support.seated import ANN, told

FULL = "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'"


@pytest.mark.postgres
async def test_an_order_is_refused_the_health_check_fails_and_the_turn_waits(warroom, seated, rows, clock):
    game = await seated()
    await warroom.orders.send(game, ANN, "Rent out Stain")
    rows(FULL)
    rows("CREATE TRIGGER no_room BEFORE INSERT ON journal EXECUTE FUNCTION no_room()")
    with pytest.raises(SQLAlchemyError) as failure:
        await warroom.orders.send(game, ANN, "Rent out Querious")
    assert is_disk_full(failure.value)
    with pytest.raises(OSError, match="No space"):
        await health.try_writing(warroom.store)
    clock.advance(hours=25)
    await health.try_writing(warroom.store)
    await warroom.ticker.tick()

    rows("DROP TRIGGER no_room ON journal")
    clock.advance(minutes=1)
    await warroom.ticker.tick()
    await health.try_writing(warroom.store)
    assert "Turn 1 has more time" in await told(warroom, game)
    assert (await warroom.snapshot(game)).sentences(1) == ["Rent out Stain"]
