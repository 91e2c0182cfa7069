import pytest

from bot.engine.errors import Refusal
from bot.engine.options import SEED, OneOf, read_options, seats_option

KNOWN = (seats_option(2, 6), OneOf("orders", "Who sees orders", ("sealed", "open")), SEED)


@pytest.mark.parametrize("text", ["seats=3 orders=open", "Seats = 3, Orders: OPEN", "orders=open;seats=3 seats=3"])
def test_options_as_people_write_them(text):
    assert read_options(KNOWN, text) == {"seats": 3, "orders": "open", "seed": None}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("seats=7", "from 2 to 6"),
        ("seats=2.5", "whole number"),
        ("seats", "Write seats="),
        ("orders=secret", "sealed or open"),
        ("colour=red", "seats, orders and seed"),
        ("seats=2 seats=3", "twice"),
    ],
)
def test_a_bad_option_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_options(KNOWN, text)
