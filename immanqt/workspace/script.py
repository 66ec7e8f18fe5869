"""The command lines that repeat a piece of work, from its files to its result."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from immanqt.analysis.examples import example_name
from immanqt.analysis.export import part_paths
from immanqt.analysis.jobs import JOBS, job_of
from immanqt.analysis.targets import TargetChoice, source_of
from immanqt.core.dataset import Dataset
from immanqt.core.settings import Settings


def command_lines(datasets: Sequence[Dataset], settings: Settings) -> list[str]:
    """A dataset that was made in the window is first remade as an ARFF file, which keeps roles."""
    script = _Script()
    script.add(job_of(settings).name, datasets, settings.to_arguments())
    return script.lines


@dataclass
class _Script:
    lines: list[str] = field(default_factory=list)
    files: dict[Dataset, str] = field(default_factory=dict)

    def add(self, command: str, datasets: Sequence[Dataset], arguments: list[str]) -> None:
        sources = [source for source in map(source_of, datasets) if source]
        if len(sources) == len(datasets) and len({options for _, options in sources}) == 1:
            inputs = [word for path, _ in sources for word in _file_arguments(path)]
            inputs += sources[0][1].to_arguments()
        else:
            inputs = list(map(self._file_of, datasets))
        self.lines.append(" ".join(map(_quoted, ["immanqt", command, *inputs, *arguments])))

    def _file_of(self, data: Dataset) -> str:
        if data not in self.files:
            self.files[data] = ""  # reserves its number before its parents take theirs
            name = f"step{len(self.files)}.arff"
            self.files[data] = self._write(data, name)
        return self.files[data]

    def _write(self, data: Dataset, name: str) -> str:
        origin = data.origin
        if source_of(data):
            self.add("prepare", [data], ["-o", name])
        elif origin is None or not origin.parents:
            return f"{data.name}.csv"  # it came from a program's memory
        elif isinstance(origin.step, TargetChoice):
            parent = self._file_of(origin.parents[0])
            target = origin.step.target or "none"
            self.lines.append(f"immanqt prepare {parent} --target={_quoted(target)} -o {name}")
        elif any(type(origin.step) is job.settings for job in JOBS.values()):
            arguments = [*origin.step.to_arguments(), "--reduced", name]
            self.add(job_of(origin.step).name, origin.parents, arguments)
        else:
            self.add("prepare", origin.parents, [*origin.step.to_arguments(), "-o", name])
            return str(part_paths([data], Path(name))[0])
        return name


def _file_arguments(path: Path) -> list[str]:
    example = example_name(path)
    return ["--example", example] if example else [str(path)]


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w@:.\\/-]+", word) else '"' + word.replace('"', '""') + '"'
