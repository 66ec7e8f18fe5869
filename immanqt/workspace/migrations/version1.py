"""Version 1 named records after classes, kept no fitted steps, and left some defaults unsaid."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from immanqt.analysis import prepare
from immanqt.analysis.job import run_lean
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.jobs.validate.result import Validation
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.recipe import DataSettings, Recipe
from immanqt.core.dataset import Origin, unique_names
from immanqt.core.messages import InputError
from immanqt.core.steps.step import fit_chain
from immanqt.core.task import SILENT
from immanqt.workspace.migrations.version1_defaults import write_down_defaults
from immanqt.workspace.schema import Json, Member

_KINDS = {
    "Dataset": "dataset",
    "Origin": "origin",
    "Classes": "classes",
    "CutTable": "cuts",
    "Picks": "picks",
    "ReadOptions": "read.settings",
    "TargetChoice": "target.settings",
    "DataSettings": "data.settings",
    "PrepareSettings": "prepare.settings",
    "RankSettings": "rank.settings",
    "Ranking": "rank.result",
    "Part": "rank.part",
    "CompareSettings": "compare.settings",
    "Comparison": "compare.result",
    "Profile": "compare.profile",
    "DiscretizeSettings": "discretize.settings",
    "Discretization": "discretize.result",
    "ReductSettings": "reduct.settings",
    "Reduct": "reduct.result",
    "Chance": "reduct.chance",
    "SelectSettings": "select.settings",
    "Selection": "select.result",
    "ValidateSettings": "validate.settings",
    "Validation": "validate.result",
}
_FILES = {
    "compare.settings": "families",
    "reduct.settings": "costs",
    "discretize.settings": "apply_cuts",
}
# The keys that version 1 lacked, with the values that keep what it did.
_ADDED: dict[str, Json] = {
    "dataset": {"from_rows": False, "independent": True},
    "classes": {"continuous": False},
    "read.settings": {"subject": "none", "batch": "none"},
    "prepare.settings": {"as_subject": [], "as_batch": []},
    "rank.settings": {"evidence": False},
    "rank.part": {"evidence": None, "higher": None, "difference": None},
    "compare.settings": {"equal_rows": False},
    "select.settings": {"threshold": None},
    "validate.settings": {
        **{"threshold": None, "combine": "rank", "prefilter": "", "hide_constant": False},
        **{"balance": False, "bounded": False, "baseline": "selected"},
    },
    "validate.result": {"margin": None, "left_out": 0, "chosen": []},
}
_FLAG = re.compile(r"--([a-z-]*[a-z])")
_WARNINGS = (
    "Classes with fewer than",
    "Rows not found in the labels file",
    "The labels were joined by position",
    "The quality of all the features is low",
)


def rewritten(index: Json, members: dict[str, Member]) -> Json:
    records = list(map(_record, index["records"]))

    def add(kind: str, **content: Any) -> int:
        records.append({"kind": kind, "fields": content})
        return len(records) - 1

    for record in records[:]:
        kind, content = record["kind"], record["fields"]
        if (path := content.get(_FILES.get(kind, ""))) in index["files"]:
            content[_FILES[kind]] = {"path": path, "copy": f"files/{index['files'].index(path)}"}
        elif kind == "origin":
            content.update(settings=content.pop("step"), chain=[])
        elif kind == "dataset" and content["origin"] is not None:
            _say_how_made(content, records, members, add)
        elif kind == "validate.result":
            content["folds"] = records[content["settings"]]["fields"]["folds"]
            content["curves"] = [add("validate.curve", **c) for c in _curves(content, members)]
    state = {key: _value(value) for key, value in index["workspace"].items()}
    state["test"] = None
    if (place := state["results"].get("validate")) is not None:
        result = records[place]["fields"]
        test, tested = result["datasets"][-1], records[result["settings"]]["fields"]["last_is_test"]
        if tested and test in state["datasets"] and test not in state["ticked"]:
            state["test"] = test
    write_down_defaults(records, state, members)
    return {"records": records, "state": add("state", **state)}


def _record(old: Json) -> Json:
    kind, content = _KINDS[old["type"]], {key: _value(v) for key, v in old["fields"].items()}
    unscaled = {"normalize": "none"} if "missing" in content else {}
    return {"kind": kind, "fields": content | _ADDED.get(kind, {}) | unscaled}


def finished(item: Any) -> Any:
    """Fit an origin's steps again, and choose a validation's features, as the first time."""
    if isinstance(item, Validation):
        return item.with_features(SILENT)
    if not isinstance(item, Origin) or not isinstance(recipe := item.step, Recipe):
        return item
    if isinstance(recipe, PrepareSettings):
        made = prepare.run(item.parents, recipe)[0]
        return replace(item, chain=made.origin.chain if made.origin else ())
    table = recipe.joined(item.parents)
    chain = (*fit_chain(recipe.steps(), table), *item.chain * isinstance(recipe, DataSettings))
    if isinstance(recipe, DiscretizeSettings):
        with suppress(InputError):  # its file of cuts was gone before the project was saved
            chain = (*chain[:-1], run_lean(item.parents, recipe, SILENT).step())
    return replace(item, chain=chain)


def _say_how_made(
    data: Json, records: list[Json], members: dict[str, Member], add: Callable[..., int]
) -> None:
    """The first dataset of an origin shows what was kept, and whether its parents are classes."""
    origin = records[data["origin"]]["fields"]
    if not origin["parents"] or origin["chain"]:
        return
    roles = list(members[data["roles"]])
    features = [name for name, role in zip(data["names"], roles, strict=True) if role == 0]
    origin["chain"] = [add("step.kept", columns=features)]
    settings = records[origin["settings"]]
    if len(origin["parents"]) > 1 and settings["kind"] != "prepare.settings":
        names = unique_names([records[at]["fields"]["name"] for at in origin["parents"]])
        as_classes = 1 in roles and data["categories"].get(roles.index(1)) == names
        groups = {"groups": "datasets" if as_classes else "target"}
        origin["settings"] = add(settings["kind"], **settings["fields"] | groups)


def _curves(result: Json, members: dict[str, Member]) -> Iterator[Json]:
    """One array held folds × (chosen, random, all) × sizes × learners × (gained, possible)."""
    scores = np.asarray(members[result["scores"]])
    lists = {"chosen": scores[:, 0], "random": scores[:, 1], "all": scores[:, 2, :1]}
    if result["external"]:
        lists["test"] = np.asarray(members[result["external"]])[None]
    learners = ["neighbours", "bayes", *["ridge"] * bool(scores[..., 2, 1].any())]
    for features, found in lists.items():
        for place, learner in enumerate(learners):
            name = f"{result['scores']} {features} {learner}"
            members[name] = found[:, :, place].copy()
            yield {"features": features, "learner": learner, "scores": name}


def _value(value: Any) -> Any:
    match value:
        case list():
            return [item if isinstance(item, str) else _value(item) for item in value]
        case {"record": number}:
            return number
        case {"array": number}:
            return f"arrays/{number}.npy"
        case {"pairs": pairs}:
            return dict(_value(pairs))
        case {"number": text}:
            return text
        case {"message": text, "values": values}:
            return _message(text, values)
    return value


def _message(text: str, pairs: list[Any]) -> Json:
    """A warning was told by its opening words, or by a flag in its text."""
    values = {k: _value(v) if isinstance(v, dict) and "message" in v else v for k, v in pairs}
    inner = (value.get("severity") for value in values.values() if isinstance(value, dict))
    warns = text.startswith(_WARNINGS) or "warning" in inner
    if flag := _FLAG.search(text):
        text, warns = text.replace(flag[0], "{option}"), True
        values["option"] = {"option": flag[1].replace("-", "_"), "choice": ""}
    return {"text": text, "severity": "warning" if warns else "note", "values": values}
