"""States without what they share with an earlier one, such as a map or a table of units.

A whole state is a JSON object. An abridged one is a list of changes to the earlier state: `[path, value]` puts a value
there, and `[path]` takes one away. docs/contributing/export-format.md has an example.
"""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Raw

from bot.engine.contract import AnyGame

FIELDS = ("state", "before", "earlier")
"""Those in which the journal's entries hold a state."""
Path = tuple[str | int, ...]
_SMALL = 120
"""Bytes, below which a value is written again and not looked into."""
_PARTS = msgspec.json.Decoder(dict[str, Raw] | list[Raw])
_CHANGES = msgspec.json.Decoder(list[list[Raw]])
_PATH = msgspec.json.Decoder(Path)


@lru_cache(maxsize=1)  # A new state goes into its phase, and then into the journal.
def abridged(earlier: bytes, state: bytes) -> bytes:
    """Both have their names in order, and no spaces."""
    return msgspec.json.encode(list(_changes(earlier, state, ())))


def _changes(old: bytes, new: bytes, path: Path) -> Iterator[tuple[Path] | tuple[Path, Raw]]:
    if old == new:
        return
    if not path or (len(new) > _SMALL and old[:1] == new[:1] and new[:1] in b"{["):
        before, after = _by_name(old), _by_name(new)
        if new[:1] == b"{" or len(before) == len(after):
            inner: list[tuple[Path] | tuple[Path, Raw]] = [((*path, name),) for name in before if name not in after]
            for name, value in after.items():
                if before.get(name) != value:
                    inner += _changes(bytes(before.get(name, b"")), bytes(value), (*path, name))
            if not path or len(msgspec.json.encode(inner)) < len(new):
                yield from inner
                return
    yield path, Raw(new)


def _by_name(document: bytes | Raw) -> dict[Any, Raw]:
    parts = _PARTS.decode(document)
    return parts if isinstance(parts, dict) else dict(enumerate(parts))


def whole(earlier: bytes, state: bytes) -> bytes:
    """One that is whole already comes back as it is. Changes that do not fit raise a LookupError or a ValueError."""
    if not state.startswith(b"["):
        return state
    return _applied(earlier, [(_PATH.decode(path), value) for path, *value in _CHANGES.decode(state)])


def _applied(document: bytes | Raw, changes: Sequence[tuple[Path, list[Raw]]]) -> bytes:
    parts: Any = _PARTS.decode(document)
    inner: dict[str | int, list[tuple[Path, list[Raw]]]] = {}
    for (name, *rest), value in changes:
        if isinstance(name, str) != isinstance(parts, dict):
            raise KeyError(name)
        if rest:
            inner.setdefault(name, []).append((tuple(rest), value))
        elif value:
            (parts[name],) = value
        else:
            del parts[name]
    for name, theirs in inner.items():
        parts[name] = Raw(_applied(parts[name], theirs))
    return msgspec.json.encode(parts, order="sorted")


def as_base(state: bytes) -> bytes:
    """A game's row keeps its first state, and every later one is abridged against that."""
    return zlib.compress(state)


@lru_cache(maxsize=16)
def of_base(base: bytes | None) -> bytes:
    return zlib.decompress(base) if base else b"{}"


def decoded(rules: AnyGame, base: bytes | None, stored: bytes | Raw, version: int) -> Any:
    """One use case asks for the same state many times, and nothing ever changes one in place."""
    return _decoded(rules, base, bytes(stored), version)


@lru_cache(maxsize=16)
def _decoded(rules: AnyGame, base: bytes | None, stored: bytes, version: int) -> Any:
    return rules.decode_state(whole(of_base(base), stored), version)
