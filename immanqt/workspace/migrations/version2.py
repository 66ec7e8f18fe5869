"""Version 3 only added keys: options of reading and preparing, of searches, and runs."""

from typing import Any

from immanqt.workspace.schema import Json, Member

_ADDED: dict[str, Json] = {
    "read.settings": {
        "samples_in_rows": False,
        "encoding": None,
        "not_na": [],
        "drop_damaged": False,
    },
    "prepare.settings": {
        **{"split_method": "random", "split_by": "", "keep": [], "constant_share": 95.0},
        **dict.fromkeys(["min_count", "min_rows", "floor", "ceiling", "potency"]),
        **dict.fromkeys(
            ["drop_duplicates", "drop_constant", "rename_target", "standardize"], False
        ),
    },
    "step.logarithm": {"renamed": []},
    "compare.settings": {"sources": False},
    "select.settings": {"max_vif": 10.0},
    "validate.settings": {"max_vif": 10.0},
    "picks": {"by_size": None, "fits": None},
    "discretize.settings": {"compare": False},
    "reduct.settings": {"quality": 1.0, "all": False, "rules": True, "compare": False},
    "reduct.result": {"listing": [], "listing_complete": False, "rules": None, "clashes": None},
    "dataset": {"damaged": []},
}


def rewritten(index: Json, members: dict[str, Member]) -> Json:
    for record in index["records"]:
        record["fields"] |= _ADDED.get(record["kind"], {})
        if record["kind"] == "state":
            record["fields"]["runs"] = list(record["fields"]["results"].values())
    return index


def finished(item: Any) -> Any:
    return item
