"""What an upload turns out to be. Run as a program, this is the short-lived process that `uploads` starts."""

import sys
from contextlib import suppress
from pathlib import PurePath
from typing import Any

import msgspec

from bot.boards.painting import Painting
from bot.content.formats import expect_readable
from bot.content.names import Names
from bot.content.problems import Misfit, Problems, taking_notes
from bot.content.rechecking import recheck
from bot.engine.errors import Refusal
from bot.engine.materials import Material, Upload
from bot.engine.options import Content
from bot.engine.pictures import Picture
from bot.engine.prose import listed
from bot.games.registry import GAMES

MATERIALS: dict[str, Material[Any]] = {
    option.material.key: option.material
    for game in GAMES.values()
    for option in game.options
    if isinstance(option, Content)
}

MOST_MEMORY = 768 * 1024 * 1024
MOST_SECONDS = 30
"""Of the processor's time."""
TOO_MUCH = f"Reading the file took more than the limit of {MOST_SECONDS} seconds or {MOST_MEMORY // 2**20} MB."


class Request(msgspec.Struct, frozen=True):
    kind: str | None
    upload: Upload | None
    """None if `content` is given."""
    content: bytes = b""
    """From an earlier Inspection."""
    sheet: Upload | None = None
    preview: bool = True
    basis: bytes = b""
    """The content that it is read against, if that is not the shipped one."""
    distrusted: bool = False
    """Whether `content` came from outside, and not from an Inspection."""


class Inspection(msgspec.Struct, frozen=True, tag=True):
    kind: str
    content: bytes
    """As JSON, for storing. `decoded` gives what a game is set up from."""
    description: list[str]
    as_json: Any
    unfinished: list[str]
    """What its sheet must settle before it can be played."""
    preview: Picture | None
    sheet: Upload | None
    paintings: tuple[Painting, ...]
    secret: bool
    notes: list[str]
    """What was left out of the file or the sheet, or guessed. The description starts with these."""

    def decoded(self) -> Any:
        return msgspec.json.decode(self.content, type=MATERIALS[self.kind].type)


class Refused(msgspec.Struct, frozen=True, tag=True):
    found: list[str]
    count: int
    preface: str = ""


def find_material(kind: str) -> Material[Any]:
    if material := Names("kind", MATERIALS).get(kind):
        return material
    raise Refusal(f"The kinds of content are {listed(MATERIALS)}.")


def understand(request: Request) -> Inspection:
    if request.kind is None and request.upload:
        material, content, notes = _recognised(request.upload)
    else:
        material = find_material(request.kind or "")
        with taking_notes() as notes:
            content = _content(material, request)
    if request.sheet:
        if not material.amend:
            raise Refusal(f"A {material.title} has no correction sheet. Change the file itself.")
        with taking_notes() as on_sheet:
            content = material.amend(content, request.sheet)
        notes += on_sheet
    return Inspection(
        material.key,
        msgspec.json.encode(content),
        [*notes, *material.description(content)],
        material.as_json(content),
        material.unfinished(content),
        material.preview(content) if material.preview and request.preview else None,
        material.sheet(content) if material.sheet else None,
        material.paintings(content),
        material.secret(content),
        notes,
    )


def _content(material: Material[Any], request: Request) -> Any:
    if request.upload is None:
        content = msgspec.json.decode(request.content, type=material.type)
        if request.distrusted:
            recheck(material, content)
        return content
    if request.basis and material.basis and material.read_against:
        return material.read_against(request.upload, msgspec.json.decode(request.basis, type=material.basis.type))
    return material.read(request.upload)


def _recognised(upload: Upload) -> tuple[Material[Any], Any, list[str]]:
    """The one kind as which the file can be read, what it holds, and the reader's notes."""
    expect_readable(upload)
    fitting, refusals = [], {}
    for material in MATERIALS.values():
        try:
            with taking_notes() as notes:
                fitting.append((material, material.read(upload), notes))
        except Refusal as refusal:
            refusals[material] = _as_problems(refusal)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        kinds = listed((f"{material.key} ({material.title})" for material, *_ in fitting), "or")
        raise Refusal(f"The file could be {kinds}. Say which kind it is.")
    near = {material: problems for material, problems in refusals.items() if not isinstance(problems, Misfit)}
    if len({problems.reason.partition(". ")[0] for problems in (near or refusals).values()}) == 1 and len(near) != 1:
        raise next(iter((near or refusals).values()))  # whatever it was meant to be, the fault is the same
    if not near:
        raise Refusal(f"I cannot tell what the file is. Say which kind it is: {listed(MATERIALS, 'or')}.")

    def unlikeness(material: Material[Any]) -> tuple[int, int, bool]:
        """The header tells more than the problems do, for a kind that skips a column finds no fault in it."""
        suffixes = [PurePath(path).suffix for path in material.shipped.values()]
        return -near[material].fit, near[material].count, PurePath(upload.name).suffix.lower() not in suffixes

    material = min(near, key=unlikeness)
    problems = near[material]
    problems.preface = f"The file is most like {material.key} ({material.title}), so I read it as that.\n"
    raise problems


def _as_problems(refusal: Refusal) -> Problems:
    return refusal if isinstance(refusal, Problems) else Problems(refusal.reason)


def answer(request: bytes) -> bytes:
    found: Inspection | Refused
    try:
        found = understand(msgspec.msgpack.decode(request, type=Request))
    except Refusal as refusal:
        problems = _as_problems(refusal)
        found = Refused(problems.found, problems.count, problems.preface)
    except MemoryError:
        found = Refused([TOO_MUCH], 1)
    return msgspec.msgpack.encode(found)


def _serve() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_DATA, MOST_MEMORY), (resource.RLIMIT_CPU, MOST_SECONDS)):
            _, hard = resource.getrlimit(kind)
            with suppress(ValueError, OSError):  # macOS refuses a limit on memory below what it has already mapped.
                resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read()))


if __name__ == "__main__":
    _serve()
