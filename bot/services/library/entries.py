"""A server's library of maps, rosters, unit tables and army lists."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from bot.content.formats import is_picture
from bot.content.names import folded
from bot.content.problems import Problems
from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.materials import Upload
from bot.engine.options import Content, Options, Value
from bot.engine.prose import listed
from bot.services.caller import Caller
from bot.services.library import names, paintings
from bot.services.library.inspection import MATERIALS, Reading
from bot.services.library.lookup import SHIPPED, Entry, Shelf
from bot.services.library.supplies import Supply, basis_for, not_shipped
from bot.services.library.uploads import Uploads
from bot.services.store.transactions import Store
from models.library import LibraryRow
from models.tables import ServerRow


class Held(NamedTuple):
    entry: Entry
    file: Upload
    content: bytes


class Shown(NamedTuple):
    entry: Entry
    reading: Reading
    done: str = ""
    """Added, Replaced or Corrected."""


class Library:
    def __init__(self, store: Store, uploads: Uploads) -> None:
        self._store = store
        self.uploads = uploads

    async def shelf(self, server: int, caller: Caller) -> Shelf:
        async with self._store.database.reading() as session:
            return await Shelf.load(session, server, caller)

    async def listing(self, server: int, kind: str | None = None) -> list[Entry]:
        """The server's own, and then the shipped ones."""
        own = (await self.shelf(server, Caller())).own
        return [entry for entry in (*own, *SHIPPED) if kind in (None, entry.kind)]

    async def add(
        self,
        caller: Caller,
        upload: Upload,
        name: str = "",
        kind: str | None = None,
        sheet: Upload | None = None,
        *,
        replace: bool = False,
        against: str = "",
    ) -> Shown:
        """A table that is sent under a painted map's name is its correction sheet, unless it is to `replace` it."""
        shelf, corrects = await self.shelf(_server(caller), caller), names.corrected_by(upload.name)
        name = _new_name(name or corrects or names.split(upload.name)[0])
        old = shelf.called(name)
        if old and old.painting and not (replace or sheet or is_picture(upload)) and kind in (None, old.kind):
            return await self._correct(caller, shelf, old, upload)
        if corrects and not old and not is_picture(upload):
            hint = names.hint(name, (entry.name for entry in shelf.own if entry.painting))
            raise Refusal(f"That is a correction sheet, but the library has no painted map called {name}. {hint}")
        if old:
            _require_replaceable(shelf, old, replace)
        shelf.require_room(len(upload.data), old)
        kind, basis = await self._basis(caller, against, kind) if against else (kind, b"")
        kind = kind or (old.kind if old and bool(old.painting) == is_picture(upload) else None)
        reading = await self.uploads.read(upload, kind, sheet, basis=basis)
        entry = await self._put(caller, name, old, caller.user, upload, reading)
        return Shown(entry, reading, "Replaced" if old else "Added")

    async def free_name(self, caller: Caller, typed: str, replace: bool) -> str:
        """Asked before a form opens, so that nobody fills it in for nothing."""
        shelf, name = await self.shelf(_server(caller), caller), _new_name(typed)
        if old := shelf.called(name):
            _require_replaceable(shelf, old, replace)
        shelf.require_room(0, old)
        return name

    async def show(self, caller: Caller, name: str, kind: str | None = None) -> Shown:
        held = await self._open(caller, _server(caller), name, kind, "see")
        return Shown(held.entry, await self.uploads.show(held.entry.kind, held.content))

    async def get(self, caller: Caller, name: str, kind: str | None = None) -> tuple[Entry, list[Upload]]:
        """The file as it was uploaded, and for a painted map the sheet, with the corrections so far."""
        held = await self._open(caller, _server(caller), name, kind, "get")
        return held.entry, _files(held)

    async def remove(self, caller: Caller, name: str) -> tuple[Entry, list[Upload]]:
        """Returns its files, so that a slip loses nothing."""
        async with self._store.transaction(caller) as session:
            shelf = await Shelf.load(session, _server(caller), caller)
            entry = shelf.find(name, _shipped_kind(name) if not shelf.called(name) else None)
            shelf.require_manager(entry, "remove")
            held = await _held(session, entry)
            await session.execute(delete(LibraryRow).filter_by(id=entry.id))
            await paintings.sweep(session)
        return entry, _files(held)

    async def chosen(
        self, caller: Caller, server: int, rules: AnyGame, typed: Options
    ) -> tuple[dict[str, Value], list[Supply]]:
        """The options with their names as the library spells them, and what they name."""
        options, supplies = dict(typed), list[Supply]()
        for option, name in not_shipped(rules, typed):
            supply = await self.supply(caller, server, option, name, supplies)
            options[option.name] = supply.name
            supplies += [] if supply.name in option.material.shipped else [supply]
        return options, supplies

    async def supply(
        self, caller: Caller, server: int, option: Content[Any], name: str, beside: Sequence[Supply]
    ) -> Supply:
        """A game's GM can export its secrets, so only those who may see an entry can start one from it."""
        entry, file, content = await self._open(caller, server, name, option.material.key, "start a game from")
        if entry.kind != option.material.key:
            raise Refusal(f"{entry.name} is of the kind {entry.kind}, and {option.name} takes {option.material.key}.")
        if not entry.playable:
            raise Refusal(f"{entry.name} cannot be played yet. /library show tells what its sheet must settle.")
        if basis := basis_for(option.material, beside):
            content = await self._against(basis, Held(entry, file, content))
        return Supply(option.name, entry.name, entry.kind, content)

    async def _against(self, basis: bytes, held: Held) -> bytes:
        """A file that an earlier release accepted may be asked about now. What was stored of it still stands."""
        material = held.entry.material
        try:
            return (await self.uploads.read(held.file, material.key, preview=False, basis=basis)).content
        except Problems:
            if material.write:
                stored = material.write(msgspec.json.decode(held.content, type=material.type))
                with suppress(Problems):
                    return (await self.uploads.read(stored, material.key, preview=False, basis=basis)).content
            raise

    async def _open(self, caller: Caller, server: int, name: str, kind: str | None, doing: str) -> Held:
        async with self._store.database.reading() as session:
            shelf = await Shelf.load(session, server, caller)
            shelf.require_sight(entry := shelf.find(name, kind), doing)
            return await _held(session, entry)

    async def _basis(self, caller: Caller, name: str, kind: str | None) -> tuple[str, bytes]:
        """The kind that is read against this entry, and the entry's content."""
        pairs = {key: each.basis.key for key, each in MATERIALS.items() if each.basis}
        if kind not in (None, *pairs):
            raise Refusal(f"Only the kind {listed(pairs, 'or')} is read against another entry. Leave out against.")
        kind = kind or next(iter(pairs))
        return kind, (await self._open(caller, _server(caller), name, pairs[kind], "see")).content

    async def _correct(self, caller: Caller, shelf: Shelf, old: Entry, sheet: Upload) -> Shown:
        shelf.require_manager(old, "correct")
        held = await self._open(caller, _server(caller), old.name, old.kind, "correct")
        reading = await self.uploads.amend(old.kind, held.content, sheet)
        return Shown(await self._put(caller, old.name, old, old.user, held.file, reading), reading, "Corrected")

    async def _put(
        self, caller: Caller, name: str, old: Entry | None, owner: int | None, file: Upload, reading: Reading
    ) -> Entry:
        server, now = _server(caller), self._store.clock()
        async with self._store.transaction(caller) as session:
            shelf = await Shelf.load(session, server, caller)
            if shelf.called(name) != old:
                raise Refusal(f"Someone changed {name} while I read your file. Look at it, and send yours again.")
            shelf.require_room(size := len(file.data) + len(reading.content), old)
            if await session.get(ServerRow, server) is None:
                session.add(ServerRow(id=server, first_seen=now))
                await session.flush()
            await session.execute(delete(LibraryRow).filter_by(server_id=server, key=folded(name)))
            row = LibraryRow(server_id=server, key=folded(name), name=name, kind=reading.kind, user_id=owner, size=size)
            row.content, row.painting = await paintings.stow(session, reading.content, reading.paintings)
            row.file, row.suffix, row.added_at = file.data, names.split(file.name)[1] or ".txt", now
            row.secret, row.playable = reading.secret, not reading.unfinished
            session.add(row)
            await paintings.sweep(session)
            return (await Shelf.load(session, server, caller)).find(name)


def _server(caller: Caller) -> int:
    if caller.server is None:
        raise Refusal("A library belongs to a server. Use that in one.")
    return caller.server


def _shipped_kind(name: str) -> str | None:
    return next((entry.kind for entry in SHIPPED if folded(entry.name) == folded(name)), None)


def _new_name(typed: str) -> str:
    name = names.checked(typed)
    if _shipped_kind(name):
        raise Refusal(f"{name} is the name of something that comes with the bot. Give another, such as my-{name}.")
    return name


def _require_replaceable(shelf: Shelf, old: Entry, wanted: bool) -> None:
    taken = f"The library already has {old.name} ({old.material.title})."
    if not wanted:
        raise Refusal(f"{taken} Give another name{', or add replace:True' if shelf.may_manage(old) else ''}.")
    shelf.require_manager(old, "replace")


async def _held(session: AsyncSession, entry: Entry) -> Held:
    if not entry.id:
        template = entry.material.template(entry.name)
        file = Upload(f"{entry.name}-{entry.kind}{names.split(template.name)[1]}", template.data)
        return Held(entry, file, msgspec.json.encode(entry.material.standard(entry.name)))
    row = await session.get_one(LibraryRow, entry.id)
    content = await paintings.restored(session, row.content, row.painting)
    return Held(entry, Upload(row.name + row.suffix, row.file), content)


def _files(held: Held) -> list[Upload]:
    material = held.entry.material
    if not (held.entry.painting and material.sheet):
        return [held.file]
    sheet = material.sheet(msgspec.json.decode(held.content, type=material.type))
    return [held.file, Upload(names.sheet_for(held.entry.name), sheet.data)]
