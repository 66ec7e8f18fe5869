"""The file that holds cuts: JSON, with a version."""

import json
import math
from pathlib import Path
from typing import Any

from immanqt.analysis.side_files import readable
from immanqt.core.binning.cuts import Cuts
from immanqt.core.messages import InputError
from immanqt.core.task import SILENT
from immanqt.files.atomic import replacing
from immanqt.files.source import decode_lines, load

HEADER = {"format": "immanqt cuts", "version": 1}


def save_cuts(content: dict[str, Any], path: Path) -> None:
    with replacing(path) as stream:
        stream.write(json.dumps(content, ensure_ascii=False, allow_nan=False).encode())


def load_cuts(source: str) -> dict[str, Cuts]:
    with readable(source) as path:
        lines = decode_lines(load(path, SILENT), SILENT)
    try:
        content = json.loads("\n".join(lines))
        newer = content.get("version", 1) > HEADER["version"]
        cuts = {} if newer else {name: _cuts(entry) for name, entry in content["features"].items()}
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise InputError("{name} is damaged, or is not a file of cuts.", name=path.name) from None
    if newer:
        raise InputError("{name} was saved by a newer immanqt. Upgrade to open it.", name=path.name)
    return cuts


def _cuts(entry: dict[str, Any]) -> Cuts:
    points = entry["cuts"]
    sound = all(map(math.isfinite, points)) and points == sorted(points)
    if not sound or entry["closed"] not in ("left", "right"):
        raise ValueError
    return Cuts(tuple(map(float, points)), entry["closed"])
