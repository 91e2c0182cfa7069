"""No module may import itself by way of others, even for its annotations or inside a function."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

WITHOUT_CIRCLES = ("cogs", "bot", "models")


def circle_in(graph, package):
    modules = graph.find_descendants(package) | {package}
    imports = {module: graph.find_modules_directly_imported_by(module) & modules for module in modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as circle:
        return circle.args[1]
    return []


@pytest.fixture
def graph():
    return grimp.build_graph("bot", "cogs", "models", cache_dir=None)


@pytest.mark.parametrize("package", WITHOUT_CIRCLES)
def test_no_imports_go_round_in_a_circle(graph, package):
    assert circle_in(graph, package) == []


def test_a_circle_is_found(graph):
    graph.add_import(importer="cogs.host", imported="cogs.replies")
    assert {"cogs.host", "cogs.replies"} <= set(circle_in(graph, "cogs"))
