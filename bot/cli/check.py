"""`warroom check`: reads a file as the bot would read an upload, and says what it understood."""

import asyncio
import json
import sys
from pathlib import Path

from bot.content.problems import Problems
from bot.engine.errors import Refusal
from bot.services.library.files import upload_from
from bot.services.library.inspection import MATERIALS
from bot.services.library.uploads import Uploads

_REFUSED = 1


def check_file(
    file: Path, kind: str | None, as_json: bool, image: Path | None, sheet: Path | None, corrections: Path | None
) -> int:
    """The exit status."""
    given = [path for path in (file, corrections) if path]
    uploads = [upload_from(path) for path in given]
    for out in (image, sheet):
        if out and out.exists() and any(out.samefile(path) for path in given):
            raise Refusal(f"{out} is a file that I am reading. Choose another name to write to.")
    try:
        inspection = asyncio.run(Uploads().read(uploads[0], kind, uploads[1] if corrections else None, bool(image)))
    except Problems as problems:
        print(problems.reason, file=sys.stderr)
        if as_json:
            print(json.dumps({"problems": problems.found}))
        return _REFUSED
    title = MATERIALS[inspection.kind].title
    remarks = [f"Before it can be played: {line}" for line in inspection.unfinished]
    for out, data, what in (
        (image, inspection.preview and inspection.preview.png, "preview"),
        (sheet, inspection.sheet and inspection.sheet.data, "correction sheet"),
    ):
        if out and data:
            _write(out, data)
        if out:
            remarks.append(f"Wrote the {what} to {out}." if data else f"This kind of content has no {what} to write.")
    if as_json:
        print(json.dumps(inspection.as_json))
        remarks = [*inspection.notes, *remarks]
    else:
        print(f"Read as {inspection.kind} ({title}).", *inspection.description, sep="\n")
    for remark in remarks:
        print(remark, file=sys.stderr if as_json else sys.stdout)
    return 0


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"I cannot write {path}: {error.strerror}.") from None
