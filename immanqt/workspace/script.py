"""The command lines that repeat a piece of work, from its files to its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from immanqt.analysis.examples import example_name
from immanqt.analysis.export import part_paths
from immanqt.analysis.inputs import datasets_are_classes
from immanqt.analysis.job import is_job, job_of
from immanqt.analysis.recipe import DataSettings
from immanqt.analysis.targets import TargetChoice, source_of
from immanqt.core.dataset import Dataset
from immanqt.core.settings import Settings
from immanqt.workspace.project import EXTENSION
from immanqt.workspace.quoting import command_line


def command_lines(datasets: Sequence[Dataset], settings: Settings) -> list[str]:
    """A dataset that was made in the window is first remade as a project, which loses nothing."""
    script = _Script()
    script.add_job(datasets, settings)
    return script.lines


@dataclass
class _Script:
    lines: list[str] = field(default_factory=list)
    files: dict[Dataset, str] = field(default_factory=dict)

    def add_job(self, datasets: Sequence[Dataset], settings: Settings, *outputs: str) -> None:
        assert isinstance(settings, DataSettings)
        pooled = settings.training_sets(datasets)
        if len(pooled) > 1 and not _read_alike(datasets):  # step files are read without --target
            as_classes = datasets_are_classes(pooled, settings)
            settings = replace(settings, groups="datasets" if as_classes else "target")
        self.add(job_of(settings).name, datasets, [*settings.to_arguments(), *outputs])

    def add(self, command: str, datasets: Sequence[Dataset], arguments: list[str]) -> None:
        inputs = _read_alike(datasets) or list(map(self._file_of, datasets))
        if "--last-is-test" in arguments and inputs[0] != "--example":
            arguments.remove("--last-is-test")
            inputs.insert(len(datasets) - 1, "--test")
        self.lines.append(command_line([command, *inputs, *arguments]))

    def _file_of(self, data: Dataset) -> str:
        if data not in self.files:
            self.files[data] = ""  # reserves its number before its parents take theirs
            name = f"step{len(self.files)}{EXTENSION}"
            self.files[data] = self._write(data, name)
        return self.files[data]

    def _write(self, data: Dataset, name: str) -> str:
        origin = data.origin
        if source_of(data):
            self.add("prepare", [data], ["-o", name])
        elif origin is None or not origin.parents:
            return f"{data.name}.csv"  # it came from a program's memory
        elif isinstance(origin.step, TargetChoice):
            target = f"--target={origin.step.target or 'none'}"
            self.add("prepare", origin.parents, [target, "-o", name])
        elif is_job(origin.step):
            self.add_job(origin.parents, origin.step, "--reduced", name)
        else:
            self.add("prepare", origin.parents, [*origin.step.to_arguments(), "-o", name])
            return str(part_paths([data], Path(name))[0])
        return name


def _read_alike(datasets: Sequence[Dataset]) -> list[str]:
    """The arguments that read these datasets, if they are files read with the same options."""
    sources = [source for source in map(source_of, datasets) if source]
    if len(sources) < len(datasets) or len({options for _path, options in sources}) != 1:
        return []
    paths, options = [source[0] for source in sources], sources[0][1].to_arguments()
    examples = list(filter(None, map(example_name, paths)))
    if len(examples) < len(paths):  # among files, an example would lose its place
        return [*map(str, paths), *options]
    return [*(word for name in examples for word in ("--example", name)), *options]
