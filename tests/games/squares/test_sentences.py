from functools import cache
from pathlib import Path

import pytest

from tests.games.squares.positions import BASED, SPACED, played, position, read, started

_PICKS = "Pick 2 Tanks, 1 Scout and 1 Uhlan"


@cache
def setting(heading):
    name, _, units = heading[1:].partition("]")
    if units:
        game = BASED if name == "based" else SPACED
        return game, position(game, *units.strip().split(" / "))
    messages = {"pick": [], "edge": [_PICKS], "deploy": [_PICKS + " and 1 Quake Gun", "Take the south edge"]}[name]
    return BASED, played(BASED, started(BASED, "map=crossroads" + " budget=120" * (name == "deploy")), *messages)


def sentences():
    for line in (Path(__file__).parent / "sentences.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line
        elif "=>" in line and not line.startswith("#"):
            yield heading, *(part.strip() for part in line.split("=>"))


@pytest.mark.parametrize(("heading", "text", "expected"), [pytest.param(*it, id=it[1]) for it in sentences()])
def test_a_sentence_is_understood_as_meant_or_refused_with_the_cause(heading, text, expected):
    meant, *causes = (part.strip() for part in expected.split("!"))
    receipt = read(*setting(heading), text)
    assert "; ".join(map(str, receipt.accepted)) == meant, receipt
    assert bool(receipt.refused) == bool(causes) or not expected, receipt
    assert all(any(cause in reason for _, reason in receipt.refused) for cause in causes), receipt
