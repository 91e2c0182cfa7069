import re
import shutil
import subprocess
from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def needed_by(name, extras):
    for requirement in map(Requirement, requires(name) or ()):
        if not requirement.marker or any(requirement.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield canonicalize_name(requirement.name)
            yield from needed_by(requirement.name, requirement.extras)


def test_the_constraints_pin_everything_that_gets_installed_and_hold_no_address(pytestconfig):
    lines = (pytestconfig.rootpath / "constraints.txt").read_text().splitlines()
    pins = [re.fullmatch(r"([\w.-]+)==[\w.]+", line) for line in lines if not line.startswith("#")]
    assert all(pins)
    needed = set(needed_by("warroom", ["dev"]))
    assert {"pillow", "greenlet", "simcord"} <= needed
    assert needed - {canonicalize_name(pin[1]) for pin in pins} == set()


def test_make_says_so_when_there_is_no_python_new_enough(pytestconfig, source):
    shutil.copy(pytestconfig.rootpath / "Makefile", source)
    done = subprocess.run(["make", "run", "PYTHON=./no-python"], cwd=source, capture_output=True, text=True)
    assert done.returncode != 0
    assert "Warroom needs Python 3.11 or newer, and ./no-python is missing." in done.stderr
    assert not (source / ".venv").exists()
