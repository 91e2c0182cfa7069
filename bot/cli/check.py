"""`warroom check`: reads a file as the bot would read an upload, and says what it understood."""

import asyncio
import json
import sys
from pathlib import Path

from bot.engine.content.formats import MOST_BYTES
from bot.engine.content.materials import Upload
from bot.engine.content.problems import Problems
from bot.engine.errors import Refusal
from bot.services.readings import MATERIALS
from bot.services.uploads import Uploads

_REFUSED = 1


def check_file(
    file: Path, kind: str | None, as_json: bool, image: Path | None, sheet: Path | None, corrections: Path | None
) -> int:
    """The exit status."""
    given = [path for path in (file, corrections) if path]
    uploads = [_upload(path) for path in given]
    for out in (image, sheet):
        if out and out.exists() and any(out.samefile(path) for path in given):
            raise Refusal(f"{out} is a file that I am reading. Choose another name to write to.")
    try:
        reading = asyncio.run(Uploads().read(uploads[0], kind, uploads[1] if corrections else None, bool(image)))
    except Problems as problems:
        print(problems.reason, file=sys.stderr)
        if as_json:
            print(json.dumps({"problems": problems.found}))
        return _REFUSED
    title = MATERIALS[reading.kind].title
    remarks = [f"Before it can be played: {line}" for line in reading.unfinished]
    for out, data, what in (
        (image, reading.preview and reading.preview.png, "preview"),
        (sheet, reading.sheet and reading.sheet.data, "correction sheet"),
    ):
        if out and data:
            _write(out, data)
        if out:
            remarks.append(f"Wrote the {what} to {out}." if data else f"This kind of content has no {what} to write.")
    if as_json:
        print(json.dumps(reading.as_json))
    else:
        print(f"Read as {reading.kind} ({title}).", *reading.description, sep="\n")
    for remark in remarks:
        print(remark, file=sys.stderr if as_json else sys.stdout)
    return 0


def _upload(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(path.name.encode(errors="replace").decode(), file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refusal(f"I cannot read {path}: {error.strerror}.") from None


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"I cannot write {path}: {error.strerror}.") from None
