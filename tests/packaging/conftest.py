import shutil

import pytest


@pytest.fixture(scope="module")
def source(pytestconfig, tmp_path_factory):
    """A copy of what .dockerignore lets through. A checkout's old build files could hide a missing asset."""
    root, copy = pytestconfig.rootpath, tmp_path_factory.mktemp("source")
    for line in (root / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            name = line[1:]
            if (root / name).is_dir():
                shutil.copytree(root / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(root / name, copy / name)
    return copy
