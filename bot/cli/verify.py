"""`warroom verify`: checking an export."""

from pathlib import Path

from bot.cli.archive import read_bytes
from bot.cli.replies import printable
from bot.engine.prose import counted
from bot.services.exports.document import read_export
from bot.services.exports.verifying import verify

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
