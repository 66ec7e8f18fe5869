import ast
from graphlib import TopologicalSorter
from pathlib import Path

import immanqt

ROOT = Path(immanqt.__file__).parent


def module(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


def test_no_modules_import_each_other_in_a_circle_even_for_their_types():
    trees = {module(path): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}
    imports = {
        name: {
            inner if (inner := f"{node.module}.{alias.name}") in trees else node.module
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        for name, tree in trees.items()
    }
    assert set(TopologicalSorter(imports).static_order()) >= set(trees)
