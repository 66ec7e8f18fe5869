"""One module for each past version of the project format, which rewrites it as the next."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from immanqt.workspace.migrations import version1, version2
from immanqt.workspace.schema import Json, Member

_MIGRATIONS = {1: version1, 2: version2}


def migrated(
    index: Json, members: dict[str, Member], schema: int
) -> tuple[Json, Callable[[Any], Any]]:
    """The index in the present format, and what completes each object built from it."""
    modules = [module for version, module in _MIGRATIONS.items() if version >= schema]
    for module in modules:
        index = module.rewritten(index, members)
    return index, lambda item: reduce(lambda each, module: module.finished(each), modules, item)
