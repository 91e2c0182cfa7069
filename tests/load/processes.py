"""What a process and its children cost. Only Linux can tell."""

import os
import re
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

_MAPPED_FILE = re.compile(r" (/[^\n]+)\nSize:.*?\nRss: +(\d+).*?\nAnonymous: +(\d+)", re.DOTALL)


class Family:
    def __init__(self, pid):
        self._pid = pid

    def cpu_seconds(self):
        """With those of the children that have ended."""
        stats = (text.rpartition(")")[2].split() for text in self._of_each("stat"))
        return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self):
        """Pages that processes share are counted in each."""
        found = (re.search(r"VmHWM:\s*(\d+)", status) for status in self._of_each("status"))
        return sum(int(kibibytes[1]) for kibibytes in found if kibibytes) * 1024 / 1e6

    def megabytes_counted_again(self):
        """By how much that overstates: a library's pages, in all but the process that holds the most of them."""
        held = defaultdict(list)
        for maps in self._of_each("smaps"):
            files = Counter()
            for file, resident, own in _MAPPED_FILE.findall(maps):
                files[file] += int(resident) - int(own)
            for file, kibibytes in files.items():
                held[file].append(kibibytes)
        return sum(sum(each) - max(each) for each in held.values()) * 1024 / 1e6

    def _of_each(self, name):
        """A bot's workers are in its process group. PostgreSQL's leave the group, but are all its children."""
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                _, parent, group, *_ = (process / "stat").read_text().rpartition(")")[2].split()
                if str(self._pid) in (process.name, parent, group):
                    yield (process / name).read_text()
