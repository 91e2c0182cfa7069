import hmac
from collections import Counter

import pytest

from bot.engine.dice import Dice, commitment
from bot.engine.errors import Refusal

KEY = bytes(range(32))


def test_the_documented_method():
    number = int.from_bytes(hmac.digest(KEY, b"advantage\x000", "sha256")[:8], "big")
    assert Dice(KEY).roll("advantage") == number % 6 + 1 == 2
    assert commitment(KEY).startswith("630dcd2966c43366")


def test_a_draw_from_the_incomplete_run_is_thrown_away():
    sides = 2**63 + 1  # nearly half of all draws are in the incomplete run
    draws = [int.from_bytes(hmac.digest(KEY, f"{n}\0000".encode(), "sha256")[:8]) for n in range(20)]
    kept = [Dice(KEY).roll(str(n), sides) == draw % sides + 1 for n, draw in enumerate(draws)]
    assert kept == [draw < sides for draw in draws] != [True] * 20


def test_faces_come_up_evenly():
    dice = Dice(KEY)
    faces = Counter(dice.roll(str(n)) for n in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_a_label_is_rolled_once():
    dice = Dice(KEY)
    dice.roll("coin", 2)
    with pytest.raises(ValueError, match="twice"):
        dice.roll("coin", 2)


def test_scripted_rolls_come_first_and_must_be_on_the_die():
    dice = Dice(KEY, [3, 1, 5])
    assert dice.shuffled("order", "abc") == ["c", "a", "b"]
    with pytest.raises(Refusal, match="d2"):
        dice.roll("coin", 2)
