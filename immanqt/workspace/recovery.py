"""Unsaved work, kept in a folder so that it outlasts a crash.

The folder holds a project's members as plain files, and an array is written there only once.
"""

import json
import shutil
from pathlib import Path

from immanqt.core.task import SILENT, Task
from immanqt.files.atomic import replacing
from immanqt.workspace.archive import INDEX, Members, refusing_damage, write_member
from immanqt.workspace.project import PROJECT, read_state
from immanqt.workspace.state import State
from immanqt.workspace.workspace import Workspace


class Recovery:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._members = Members()

    @property
    def holds_work(self) -> bool:
        return (self.folder / INDEX).exists()

    def write(self, state: State, path: Path | None, task: Task = SILENT) -> None:
        """`path` is the work's own project file. The index goes last, so a kill does no harm."""
        index = self._members.index(PROJECT, state.with_copies_of_runs(), path=path and str(path))
        for (name, member), _ in task.each(list(self._members.used.items())):
            if not (file := self.folder / name).exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                with replacing(file) as stream:
                    write_member(member, stream)
        with replacing(self.folder / INDEX) as stream:
            stream.write(index)
        for name in set(self._names()) - set(self._members.used):
            (self.folder / name).unlink()

    def read(self, task: Task = SILENT) -> Workspace:
        with refusing_damage(PROJECT, self.folder):
            state = read_state(self._names(), lambda name: (self.folder / name).open("rb"), task)
            path = json.loads((self.folder / INDEX).read_bytes())["path"]
            return Workspace(state, path and Path(path), saved=None)

    def clear(self) -> None:
        self._members = Members()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _names(self) -> list[str]:
        return [file.relative_to(self.folder).as_posix() for file in self.folder.glob("*/*")]
