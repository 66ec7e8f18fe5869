"""Version 3 only added keys, for reading options, designed splits and the linear search."""

from typing import Any

from immanqt.workspace.schema import Json, Member

_ADDED: dict[str, Json] = {
    "read.settings": {
        "samples_in_rows": False,
        "encoding": None,
        "not_na": [],
        "drop_damaged": False,
    },
    "prepare.settings": {"split_method": "random", "split_by": ""},
    "select.settings": {"max_vif": 10.0},
    "validate.settings": {"max_vif": 10.0},
    "picks": {"by_size": None, "fits": None},
    "dataset": {"damaged": []},
}


def rewritten(index: Json, members: dict[str, Member]) -> Json:
    for record in index["records"]:
        record["fields"] |= _ADDED.get(record["kind"], {})
    return index


def finished(item: Any) -> Any:
    return item
