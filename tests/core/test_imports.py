"""No module imports itself by way of others, not even for type checking alone."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("package", ["core", "files"])
def test_there_is_no_circle(package):
    graph = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): set(imported(path))
        for path in (ROOT / "immanqt" / package).rglob("*.py")
    }
    assert graph
    TopologicalSorter(graph).prepare()
