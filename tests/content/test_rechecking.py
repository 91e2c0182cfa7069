import msgspec
import pytest

import assets
from bot.content.rechecking import recheck
from bot.engine.errors import Refusal
from bot.engine.materials import Upload
from bot.services.library.inspection import MATERIALS


@pytest.mark.parametrize(
    ("kind", "file", "old", "name"),
    [
        ("units", "war/units.csv", "Commando", "U2"),
        ("roster", "turnbased/roster.csv", "Yeoman", "Trio"),
        ("island", "minewars/twin-lakes.txt", "Oakmere", "Later"),
    ],
)
def test_a_name_that_an_earlier_release_accepted_is_refused_only_in_a_new_upload(kind, file, old, name):
    material, text = MATERIALS[kind], assets.read_text(file)
    with pytest.raises(Refusal, match=name):
        material.read(Upload(file, text.replace(old, name).encode()))
    stored = msgspec.json.encode(material.read(Upload(file, text.encode()))).replace(old.encode(), name.encode())
    recheck(material, msgspec.json.decode(stored, type=material.type))
    with pytest.raises(Refusal, match=name):
        material.read(Upload(file, text.replace(old, name).encode()))
