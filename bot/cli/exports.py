"""Exports as files: `warroom verify`, and the table's /export and /import."""

from pathlib import Path

from bot.cli.replies import Reply, printable
from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.services.caller import GM
from bot.services.exports.document import MOST_UNPACKED, megabytes, read_export
from bot.services.exports.verifying import verify
from bot.services.operations.saving import save
from bot.services.store.snapshot import Snapshot
from bot.services.warroom import Warroom

ALL_CHECKED, MISMATCH, PARTLY_CHECKED = 0, 1, 3


def verify_file(path: Path) -> int:
    """Prints the findings, and returns the exit status."""
    export = read_export(read_bytes(path))
    verdict = verify(export)
    tally, width = verdict.tally, max((len(post.title) for post in verdict.posted), default=0)
    lines = [f"{verdict.rules.title}: a {'complete' if export.complete else 'public'} export."]
    if verdict.posted:
        lines += ["", "The journal hash in the footer of each turn post. Compare the last one with its post:"]
        lines += [f"  {post.title:{width}}  {post.hash}" for post in verdict.posted]
    lines += ["", *verdict.notes]
    if verdict.mismatch:
        status, closing = MISMATCH, [f"MISMATCH. {verdict.mismatch}"]
    else:
        keys, rolls, phases = counted(tally.keys, "key"), counted(tally.rolls, "roll"), counted(tally.phases, "phase")
        lines.append(f"Checked {keys} and {rolls}, and replayed {phases}.")
        status, closing = ALL_CHECKED, ["All checked."]
        if verdict.unchecked:
            status = PARTLY_CHECKED
            closing = ["Partly checked. No mismatch, but these could not be checked:"]
            closing += [f"  - {line}" for line in verdict.unchecked]
    print("\n".join(printable(line.replace("\n", " ")) for line in (*lines, *closing)))
    return status


async def export_game(warroom: Warroom, game: Snapshot, rest: str, reason: str) -> Reply:
    path = _file(rest, "/export")
    if path.suffix.lower() != ".json":  # so that a slip cannot overwrite a script or the database
        raise Refusal("Name a file that ends in .json, as in /export game.json.")
    data = await warroom.exports.complete_export(game.id, GM, reason)
    try:
        save(path, data)
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot write {path}: {getattr(error, 'strerror', error)}. Nothing was changed.") from None
    return Reply(f"Wrote {path}. It is complete, with every draft and dice key.")


async def import_game(warroom: Warroom, rest: str) -> Snapshot:
    return await warroom.exports.continue_at_once(read_bytes(_file(rest, "/import")))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_UNPACKED + 1)
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > MOST_UNPACKED:
        raise Refusal(f"Cannot read {path}: it is over {megabytes(MOST_UNPACKED)}, which is the limit.")
    return data


def _file(rest: str, command: str) -> Path:
    if name := rest.strip().strip('"'):
        return Path(name)
    raise Refusal(f"Name the file, as in {command} game.json.")
