"""A workspace saved whole: a zip file of JSON and arrays, without pickle."""

import atexit
import json
import shutil
import tempfile
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import immanqt
from immanqt.analysis.export import refuse_inputs
from immanqt.analysis.info import summary
from immanqt.analysis.job import DataSettings
from immanqt.core.messages import InputError, Message
from immanqt.core.task import SILENT, Task
from immanqt.files.source import opened
from immanqt.files.writing import replacing
from immanqt.workspace.records import Decoder, Encoder
from immanqt.workspace.state import Workspace

EXTENSION = ".immanqt"
FORMAT, VERSION = "immanqt project", 1
_INDEX = "project.json"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, AssertionError),
)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == EXTENSION


def save_project(workspace: Workspace, path: Path, task: Task = SILENT) -> None:
    refuse_inputs(path, workspace.datasets)
    encoder = Encoder()
    content = {name: encoder.encode(getattr(workspace, name)) for name in Workspace.STORED}
    files = _side_files(encoder.objects)
    index = {"format": FORMAT, "version": VERSION, "program": immanqt.__version__}
    index |= {"arrays": len(encoder.arrays), "files": list(files), "records": encoder.records}
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_INDEX, json.dumps({**index, "workspace": content}, allow_nan=False))
        for number, data in enumerate(files.values()):
            archive.writestr(f"files/{number}", data)
        for (number, array), _ in task.each(list(enumerate(encoder.arrays))):
            with archive.open(f"arrays/{number}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load_project(path: Path, task: Task = SILENT) -> Workspace:
    with opened(path) as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                if sum(part.file_size for part in archive.infolist()) > 500 * path.stat().st_size:
                    raise ValueError
                index = json.loads(archive.read(_INDEX))
                if index["format"] != FORMAT:
                    raise ValueError
                workspace = None if index["version"] > VERSION else _workspace(archive, index, task)
        except _DAMAGE:
            raise InputError(
                "{name} is damaged, or is not an immanqt project.", name=path.name
            ) from None
    if workspace is None:
        raise InputError("{name} was saved by a newer immanqt. Upgrade to open it.", name=path.name)
    workspace.path, workspace.saved = path, workspace.snapshot()
    return workspace


def _workspace(archive: zipfile.ZipFile, index: dict[str, Any], task: Task) -> Workspace:
    arrays = []
    for number, _ in task.part(0, 0.8, Message("Opening")).each(range(index["arrays"])):
        with archive.open(f"arrays/{number}.npy") as member:
            arrays.append(np.lib.format.read_array(member, allow_pickle=False))
    copies = {
        name: _unpacked(Path(name).name, archive.read(f"files/{number}"))
        for number, name in enumerate(index["files"])
        if not Path(name).exists()
    }
    decoder = Decoder(index["records"], arrays, partial(_with_copies, copies))
    content = {name: decoder.decode(index["workspace"][name]) for name in Workspace.STORED}
    content.update(datasets=list(content["datasets"]), ticked=list(content["ticked"]))
    workspace = Workspace(**content)
    for data in workspace.datasets:  # what does not fit together fails now, and not on screen
        summary(data, with_target=True)
    for result in workspace.results.values():
        result.tabulated().headline()
    return workspace


def _file_settings(item: Any) -> dict[str, str]:
    """The files of families, costs or cuts that a job's settings name."""
    return item.files() if isinstance(item, DataSettings) else {}


def _side_files(objects: list[Any]) -> dict[str, bytes]:
    files = {}
    for name in dict.fromkeys(path for item in objects for path in _file_settings(item).values()):
        with suppress(OSError):  # a name that is only half typed
            files[name] = Path(name).read_bytes()
    return files


def _unpacked(name: str, data: bytes) -> str:
    folder = tempfile.mkdtemp(prefix="immanqt-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (copy := Path(folder, name)).write_bytes(data)
    return str(copy)


def _with_copies(copies: dict[str, str], item: Any) -> Any:
    moved = {name: copies[path] for name, path in _file_settings(item).items() if path in copies}
    return replace(item, **moved) if moved else item
