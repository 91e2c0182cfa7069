from pathlib import Path

import pytest

from bot.games.war.state import View
from bot.games.war.words.reader import read
from tests.games.war.stages import scene


def cases():
    for line in (Path(__file__).parents[2] / "cases/orders/war.txt").read_text().splitlines():
        if line.startswith("[") and " => " not in line:
            stage = line.strip("[]")
        elif " => " in line and not line.startswith("# "):
            yield pytest.param(stage, *line.rsplit(" => ", 1), id=f"{stage}: {line.partition(' => ')[0]}")


@pytest.mark.parametrize(("stage", "text", "meaning"), list(cases()))
def test_a_sentence(stage, text, meaning):
    view = View(scene(stage), 1)
    receipt = read(view, [], text.replace("\\n", "\n"))
    found = ["; ".join(map(str, receipt.accepted)), "!" if receipt.refused else "?" if receipt.ignored else ""]
    assert " ".join(found).strip() == meaning, receipt
    assert read(view, [], "\n".join(map(str, receipt.accepted))).accepted == receipt.accepted
