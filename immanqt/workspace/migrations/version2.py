"""Version 3 added reading options, and a dataset's damaged columns."""

from typing import Any

from immanqt.workspace.schema import Json, Member

_ADDED: dict[str, Json] = {
    "read.settings": {
        "samples_in_rows": False,
        "encoding": None,
        "not_na": [],
        "drop_damaged": False,
    },
    "dataset": {"damaged": []},
}


def rewritten(index: Json, members: dict[str, Member]) -> Json:
    for record in index["records"]:
        record["fields"] |= _ADDED.get(record["kind"], {})
    return index


def finished(item: Any) -> Any:
    return item
