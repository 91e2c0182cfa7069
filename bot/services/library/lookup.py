"""Finding a library's entries, and who may do what to them."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.content.names import folded
from bot.engine.errors import Refusal
from bot.engine.materials import Material
from bot.engine.prose import listed, quoted
from bot.services.caller import Caller
from bot.services.library import names
from bot.services.library.inspection import MATERIALS, find_material
from models.library import LibraryRow
from models.tables import ServerRow

MB = 2**20


class Quota(NamedTuple):
    entries: int
    megabytes: int


A_SERVER = Quota(100, 100)
A_MEMBER = Quota(10, 20)
"""For those without the GM role or Manage Server, so that no one of them can fill the library."""


class Entry(NamedTuple):
    name: str
    kind: str
    id: int = 0
    """0 for one that is shipped."""
    user: int | None = None
    added_at: datetime | None = None
    size: int = 0
    secret: bool = False
    playable: bool = True
    painting: str | None = None

    @property
    def material(self) -> Material[Any]:
        return MATERIALS[self.kind]


SHIPPED = [Entry(name, kind) for kind, material in MATERIALS.items() for name in material.shipped]
_LISTED = (
    *(LibraryRow.name, LibraryRow.kind, LibraryRow.id, LibraryRow.user_id, LibraryRow.added_at),
    *(LibraryRow.size, LibraryRow.secret, LibraryRow.playable, LibraryRow.painting),
)


class Shelf(NamedTuple):
    """A server's library, as one caller finds it."""

    own: list[Entry]
    user: int | None
    keeper: bool
    """Whether they have the GM role or Manage Server."""

    @classmethod
    async def load(cls, session: AsyncSession, server: int, caller: Caller) -> "Shelf":
        rows = await session.execute(select(*_LISTED).filter_by(server_id=server).order_by(LibraryRow.key))
        own = [Entry(*row) for row in rows if row.kind in MATERIALS]
        role = await session.scalar(select(ServerRow.gm_role_id).filter_by(id=server))
        return cls(own, caller.user, caller.server == server and (caller.manager or role in caller.roles))

    def called(self, name: str) -> Entry | None:
        return next((entry for entry in self.own if folded(entry.name) == folded(name)), None)

    def find(self, typed: str, kind: str | None = None) -> Entry:
        """Shipped entries of several kinds share a name, so `kind:name` works too."""
        prefix, colon, rest = typed.partition(":")
        if colon and prefix in MATERIALS:
            kind, typed = prefix, rest
        material = find_material(kind) if kind else None
        entries = [entry for entry in (*self.own, *SHIPPED) if material in (None, entry.material)]
        found = [entry for entry in entries if folded(entry.name) == folded(typed)]
        if len(found) > 1 and not found[0].id:
            kinds = listed((entry.kind for entry in found), "or")
            raise Refusal(f"Several things are called {found[0].name}. Say which kind: {kinds}.")
        if found:
            return found[0]
        what = f"no {material.title}" if material else "nothing"
        other = self.called(typed)
        hint = f"That is of the kind {other.kind}." if other else names.hint(typed, (entry.name for entry in entries))
        raise Refusal(f"The library has {what} called {quoted(typed)}. {hint}")

    @property
    def ready_to_play(self) -> list[Entry]:
        return [entry for entry in self.own if entry.playable and (not entry.secret or self.may_manage(entry))]

    def may_manage(self, entry: Entry) -> bool:
        return self.keeper or (entry.user is not None and entry.user == self.user)

    def require_manager(self, entry: Entry, doing: str) -> None:
        if not entry.id:
            raise Refusal(f"{entry.name} comes with the bot, so nobody can {doing} it.")
        if not self.may_manage(entry):
            raise Refusal(
                f"Only whoever added {entry.name}, or someone with the server's GM role or Manage Server, "
                f"can {doing} it."
            )

    def require_sight(self, entry: Entry, doing: str) -> None:
        if entry.secret:
            try:
                self.require_manager(entry, doing)
            except Refusal as refusal:
                raise Refusal(f"That {entry.material.title} has secrets. {refusal.reason}") from None

    def require_room(self, size: int, instead_of: Entry | None) -> None:
        others = [entry for entry in self.own if entry != instead_of]
        limits = [("A server's library", A_SERVER, others)]
        if not self.keeper:
            limits.append(("One member's share", A_MEMBER, [entry for entry in others if entry.user == self.user]))
        for whose, quota, held in limits:
            used = sum(entry.size for entry in held)
            if len(held) >= quota.entries or used + size > quota.megabytes * MB:
                raise Refusal(
                    f"{whose} holds at most {quota.entries} entries and {quota.megabytes} MB, and has {len(held)} "
                    f"and {used / MB:.1f} MB. Make room with /library remove."
                )
