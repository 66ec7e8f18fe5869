"""What version 1 meant by a setting that was left blank, written into its records."""

from typing import Any

import numpy as np

from immanqt.workspace.schema import Json, Member


def write_down_defaults(records: list[Json], state: Json, members: dict[str, Member]) -> None:
    """Each settings record is spelt out for the datasets that it was, or would be, used on."""
    uses: dict[int, Any] = dict.fromkeys(
        [state["common"], *state["settings"].values()], state["ticked"]
    )
    for record in records:
        content = record["fields"]
        if record["kind"] == "origin" and content["parents"]:
            uses[content["settings"]] = content["parents"]
        elif record["kind"].endswith(".result"):
            tested = records[content["settings"]]["fields"].get("last_is_test")
            uses[content["settings"]] = content["datasets"][: -1 if tested else None]
    for place, datasets in uses.items():
        if records[place]["kind"] != "target.settings":
            tables = [_Table(records[at]["fields"], records, members) for at in datasets]
            _spell_out(records[place]["kind"], records[place]["fields"], tables)
    if "rank" in state["settings"] and "rank" in state["results"]:
        tab, result = (records[state[part]["rank"]]["fields"] for part in ("settings", "results"))
        if tab["measures"] == "SE":  # as the window had it while a table with no target was ticked
            tab["measures"] = records[result["settings"]]["fields"]["measures"]


class _Table:
    """What the defaults depended on."""

    def __init__(self, data: Json, records: list[Json], members: dict[str, Member]) -> None:
        targets = np.flatnonzero(np.asarray(members[data["roles"]]) == 1).tolist()
        self.has_target = bool(targets)
        origin = None if data["origin"] is None else records[data["origin"]]["fields"]
        self.named = bool(
            targets and origin and records[origin["settings"]]["fields"].get("target")
        )
        numeric = [column for column in targets if column not in data["categories"]]
        self.numbers = np.asarray(members[data["values"]])[numeric].ravel()


def _spell_out(kind: str, settings: Json, tables: list[_Table]) -> None:
    has_target = all(table.has_target for table in tables)
    if len(tables) > 1 and settings["groups"] == "auto":
        by_target = kind == "prepare.settings" or all(table.named for table in tables)
        settings["groups"] = "target" if by_target else "datasets"
    if len(tables) == 1 or settings["groups"] == "target":
        numbers = np.concatenate([[], *(table.numbers for table in tables)])
        values = np.unique(numbers[~np.isnan(numbers)])
        may_be_codes = len(values) > 10 and (values == values.round()).all() and values[-1] <= 50
        if may_be_codes and not settings.get("as_target"):  # any other is still cut in three
            settings["classes"] = settings["classes"] or "q3"
    if kind == "rank.settings" and not settings["measures"]:
        settings["measures"] = "IG,GR,SU" if has_target or settings["combinations"] else "SE"
    if kind == "select.settings" and settings["method"] == "uncorrelated":
        settings["by"] = settings["by"] or ("IG" if has_target else "SE")
    if kind == "validate.settings" and settings["method"] in (None, "uncorrelated"):
        settings["by"] = settings["by"] or "IG"
