"""What the public may know of each journal entry, and the running hash of that. docs/trust.md gives the bytes.

Turn posts carry the hash for ever, so the public form of a kind that has shipped can never change.
"""

import hashlib
import re
from typing import Any

import msgspec

Entry = dict[str, Any]

SECRET_KINDS = frozenset({"orders", "recheck", "standing"})
MOVE = "move"
"""A live message. It is in a public export unless fog hides it, and never in the hash."""

# The fields that fog leaves, named one by one so that a new field stays hidden. None is the whole entry.
_UNDER_FOG: dict[str, tuple[str, ...] | None] = {
    "start": ("game", "options", "players", "commitment", "imported", "state_version", "rules_version"),
    "opening": ("opening", "title", "commitment"),
    "edit": ("by", "reason", "erased", "rules_version"),
    "withdrawal": ("seat", "events", "rules_version"),
    "reinstatement": ("seat", "events", "rules_version"),
    "result": ("cause", "events", "rules_version"),
    "news": ("events",),
    "undo": ("by", "reason", "erased", "to"),
    "restore": ("commitment", "had_ended"),
    "end": ("outcome",),
    "draw": None,
    "override": None,
    "seat": None,
}
PUBLIC_KINDS = frozenset(_UNDER_FOG)

# A person can ask to be erased, and the hash must outlast that. So it leaves names out, and takes free text by its
# digest, which stays behind in the field `erased` when the text has to go.
NAMES = ("by", "player", "players", "name")
WORDS = ("reason", "text")
ERASED = "erased"
ERASED_WORDS = "(erased, because it named a user who asked for that)"

_MENTION = re.compile(rb"<@[!&]?[0-9]+>")


def chained(previous: str, kind: str, entry: bytes, fog: bool) -> str:
    """The running hash after this entry. `previous` is the hash before it, and empty for the first."""
    if kind not in PUBLIC_KINDS:
        return previous
    public = public_form(kind, msgspec.json.decode(anonymous(entry)), fog)
    return hashlib.sha256(f"{previous}\n{kind}\n".encode() + canonical(_hashed_form(public))).hexdigest()


def _hashed_form(public: Entry) -> Entry:
    hashed = {field: value for field, value in public.items() if field not in (*NAMES, ERASED)}
    digests = {field: _digest(public[field]) for field in WORDS if public.get(field)}
    return hashed | digests | erased_digests(public)


def erased_digests(entry: Entry) -> dict[str, str]:
    """A digest counts only where the text has gone, so that it can never vouch for other words."""
    digests = entry.get(ERASED, {})
    return {field: digests[field] for field in WORDS if field in digests and entry.get(field) == ERASED_WORDS}


def erased(entry: Entry, field: str) -> Entry:
    """The fields that take the place of one text. All of it goes, or its digest would confirm a guess at the name."""
    return {field: ERASED_WORDS, ERASED: entry.get(ERASED, {}) | {field: _digest(entry[field])}}


def _digest(text: str) -> str:
    return hashlib.sha256(anonymous(text.encode())).hexdigest()


def public_form(kind: str, entry: Entry, fog: bool) -> Entry:
    """What an onlooker may know of an entry of a public kind while the game runs. Applied twice, it gives the same."""
    fields = _UNDER_FOG[kind] if fog else None
    if kind == MOVE:
        fields = ("seat", "orders", "sentences", "events", "rules_version")
    public = {name: value for name, value in entry.items() if fields is None or name in fields}
    if "events" in public:
        public["events"] = [event for event in public["events"] if event.get("audience") is None]
    if fog and kind == "start":
        public["options"] = {name: value for name, value in public["options"].items() if name != "seed"}
    return public


def anonymous(entry: bytes) -> bytes:
    """Without Discord's ids, which a mention in an order or in a GM's reason would carry."""
    return _MENTION.sub(b"@someone", entry)


def canonical(document: Any) -> bytes:
    """The same bytes for the same JSON, however it was indented or ordered."""
    return msgspec.json.encode(document, order="sorted")
