"""Content that arrives already read, as in an export, goes back to a file and through its reader again."""

from typing import Any

import msgspec

from bot.content.names import is_new
from bot.content.problems import Problems
from bot.engine.errors import Refusal
from bot.engine.materials import Material
from bot.engine.prose import shortened


def recheck(material: Material[Any], content: Any) -> None:
    """Raises a Refusal unless an upload could have given it."""
    before = is_new.set(False)
    try:
        for painting in material.paintings(content):
            from bot.content.painted.files import check_painting  # here, because it loads Pillow

            check_painting(painting)
        if not material.in_bounds(content):
            raise Problems("It has a position that lies off the map.")
        if not _reads_back(material, content):
            raise Problems("It does not read back as itself, so it was changed after it was read.")
        Problems(*material.unfinished(content)).check()
        material.describe(content)
        material.as_json(content)
        if material.preview:
            material.preview(content)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # A game takes sound content for granted, and an edited file need not hold any.
        raise Problems(f"It makes no sense as a {material.title} ({shortened(repr(error), 120)}).") from None
    finally:
        is_new.reset(before)


def _reads_back(material: Material[Any], content: Any) -> bool:
    if material.write:
        return bool(material.read(material.write(content)) == content)
    assert material.sheet and material.amend, "Every kind can be written, or has a sheet"
    again = material.amend(content, material.sheet(content))
    return _unordered(material.held(again)) == _unordered(material.held(content))


def _unordered(value: Any) -> str:
    """A sheet lists by number what its maker may have listed in any order."""
    plain = msgspec.to_builtins(value)
    if isinstance(plain, dict):
        return str({name: _unordered(part) for name, part in plain.items()})
    if isinstance(plain, list | tuple):
        return f"[{', '.join(sorted(map(_unordered, plain)))}]"
    return repr(plain)
