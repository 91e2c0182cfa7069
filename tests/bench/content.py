"""Reading a large painted map, in a process of its own as an upload is."""

import json
import subprocess
import sys

from tests.bench.figures import Figure
from tests.support.paintings import STYLES, paint

# The time includes loading scipy. The peak is VmHWM, because ru_maxrss starts from the parent's.
_READER = """
import json, pathlib, re, sys, time
start = time.perf_counter()
from bot.engine.content.materials import Upload
from bot.engine.content.painted.reading import read_painted
found = read_painted(Upload("map", sys.stdin.buffer.read()))
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(json.dumps([time.perf_counter() - start, int(peak) / 1024, len(found.areas)]))
"""


def figures(directory):
    for name, style in (("PNG", "numbers"), ("JPEG", "JPEG lines")):
        upload = paint(STYLES[style], areas=200, size=(2000, 2000)).upload
        runs = [subprocess.check_output([sys.executable, "-c", _READER], input=upload.data) for _ in range(3)]
        seconds, megabytes, areas = sorted(map(json.loads, runs))[1]
        assert areas == 200, areas
        yield Figure(f"Read a 2000×2000 painted map of 200 areas, {name}", seconds, "s", 3)
        yield Figure("  its process's peak memory", megabytes, "MB", 400)
