"""The command line's grammar, generated from the jobs' settings."""

import argparse
import glob
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

import immanqt
from immanqt.analysis.examples import DEFAULT_EXAMPLE, EXAMPLES, example_path
from immanqt.analysis.export import ChartStyle
from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.preparation import PrepareSettings
from immanqt.analysis.recipe import DataSettings
from immanqt.cli.streams import complain, writing
from immanqt.core.settings import Settings, fields_of
from immanqt.files.options import ReadOptions
from immanqt.workspace.quoting import unescaped

S = TypeVar("S", bound=Settings)

_COMMANDS = {
    "info": "say what is read from a file",
    "measures": "list the measures",
    "prepare": "join, edit, fill or split tables",
    **{job.name: job.help for job in JOBS.values()},
    "predict": "predict the rows of a file with a saved model",
    "run": "repeat the analyses of a project",
}
_NEGATIVE = re.compile(r"-([\d.,]|inf|nan)", re.IGNORECASE)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, in place of a screen of usage."""
        complain(f"{message}. See {self.prog} --help.", self.prog)
        self.exit(2)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        with writing(sys.stdout):  # the help may still be in its buffer
            pass
        super().exit(status, message)


def _attached(argv: Sequence[str]) -> list[str]:
    """`--cutoff -1e-3` as `--cutoff=-1e-3`, since argparse takes such a value for an option."""
    words: list[str] = []
    for word in argv:
        if words and re.fullmatch(r"--[\w-]+", words[-1]) and _NEGATIVE.match(word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """`command` is None where the window is wanted."""
    argv = _attached(unescaped(argv))
    if argv and argv[0] in _COMMANDS:
        given = _command_parser(argv[0]).parse_intermixed_args(argv[1:])
        if given.test:
            given.last_is_test = True
        return given
    listing = "\n".join(f"  {name:<12}{text}" for name, text in _COMMANDS.items())
    parser = _Parser(
        prog="immanqt",
        usage="immanqt [FILE...] [--example [NAME]]\n       immanqt COMMAND [--help] ...",
        description=f"Without a command, open the window.\n\ncommands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"immanqt {immanqt.__version__}")
    parser.set_defaults(command=None, test=None)
    _add_input(parser)
    return parser.parse_intermixed_args(argv)


def settings_from(given: argparse.Namespace, kind: type[S]) -> S:
    return kind(**{field.name: getattr(given, field.name) for field in fields_of(kind)})


def read_options(given: argparse.Namespace) -> ReadOptions:
    return settings_from(given, ReadOptions)


def paths(given: argparse.Namespace) -> list[Path]:
    files = [match for file in given.files for match in _matches(file)]
    return [*files, *map(example_path, given.example), *filter(None, [given.test])]


def _matches(file: Path) -> list[Path]:
    """Windows' shells leave `*` and `?` to the program. Brackets there are part of a name."""
    if os.path.lexists(file):
        return [file]
    found = glob.glob(str(file).replace("[", "[[]"))  # noqa: PTH207
    return sorted(map(Path, found)) or [file]


def _command_parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"immanqt {command}", description=_COMMANDS[command])
    parser.set_defaults(command=command, test=None)
    if command in JOBS:
        _add_settings(parser, "settings", JOBS[command].settings)
        _add_outputs(parser, JOBS[command])
        if Gives.TEST_SCORE in JOBS[command].gives:
            parser.add_argument("--test", type=Path, metavar="FILE", help="an external test set")
    elif command == "prepare":
        _add_settings(parser, "settings", PrepareSettings)
        text = "csv, tsv, xlsx, arff or immanqt; a split adds each part to the name"
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=text)
    elif command == "info":
        _add_settings(parser, "settings", DataSettings)
        parser.add_argument("--json", action="store_true", help="print JSON")
    elif command == "run":
        parser.add_argument("project", type=Path, metavar="PROJECT")
        parser.add_argument("--job", choices=list(JOBS), help="repeat this analysis alone")
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FOLDER", help="write JOB.csv files here"
        )
        text = "write one HTML report of all the stored runs, in place of repeating them"
        parser.add_argument("--report", type=Path, metavar="FILE", help=text)
    elif command == "predict":
        parser.add_argument("model", type=Path, metavar="MODEL")
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="csv, tsv or xlsx")
        _add_settings(parser, "reading (default: as the training file was read)", ReadOptions)
    if command not in ("measures", "predict", "run"):
        _add_input(parser)
    return parser


def _add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument(
        "--example",
        nargs="?",
        action="append",
        const=DEFAULT_EXAMPLE,
        default=[],
        metavar="NAME",
        help=f"an example in place of a file: {', '.join(EXAMPLES)}",
    )
    _add_settings(parser, "reading", ReadOptions)


def _add_outputs(parser: argparse.ArgumentParser, job: Job) -> None:
    parser.set_defaults(json=False, reduced=None, apply_to=[], save_cuts=None)
    parser.set_defaults(save_model=None, predict=[], curves=None, mark=None)
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="write the table: csv, tsv or xlsx")
    text = "print or write one of the further tables, such as rules, boundary or statistics"
    add("--show", metavar="TABLE", help=text)
    add("--report", type=Path, metavar="FILE", help="write a self-contained HTML report")
    if Gives.JSON in job.gives:
        add("--json", action="store_true", help="print JSON")
    if Gives.REDUCED in job.gives:
        add("--reduced", type=Path, metavar="FILE", help="write the chosen features' data")
        text = "take this file through the same steps, and write it beside the reduced data"
        add("--apply-to", type=Path, action="append", metavar="FILE", help=text)
    if Gives.CURVES in job.gives:
        add("--curves", type=Path, metavar="FILE", help="write the points of the graph")
    if Gives.MARKS in job.gives:
        text = "a list of features: mark them in charts, and give their overlap with the top"
        add("--mark", type=Path, metavar="FILE", help=text)
    if Gives.CUTS in job.gives:
        add("--save-cuts", type=Path, metavar="FILE", help="write the cuts as JSON")
    if Gives.PREDICTOR in job.gives:
        add("--save-model", type=Path, metavar="FILE", help="write the model, for immanqt predict")
        text = "predict this file's rows too"
        add("--predict", type=Path, action="append", metavar="FILE", help=text)
    add("--chart", type=Path, metavar="FILE", help="write a chart: png, tiff, svg or pdf")
    add("--chart-type", metavar="NAME", help="which chart (default: the first)")
    text = "the feature of a histogram, or each of a box plot or an expression map"
    add("--chart-feature", action="append", default=[], metavar="NAME", help=text)
    _add_settings(parser, "chart style", ChartStyle)


def _add_settings(parser: argparse.ArgumentParser, title: str, kind: type[Settings]) -> None:
    add = parser.add_argument_group(title).add_argument
    for field in fields_of(kind):
        offer = field.option
        if field.kind is bool:
            action = "store_false" if field.default else "store_true"
            add(field.flag, dest=field.name, action=action, help=offer.help)
        elif field.kind is tuple:
            add(
                field.flag, dest=field.name, action="append", metavar=offer.metavar, help=offer.help
            )
        else:
            default = "" if field.default in (None, "") else f" (default: {field.default})"
            add(
                field.flag,
                dest=field.name,
                type=field.kind,
                choices=offer.choices or None,
                metavar=offer.metavar,
                help=offer.help + default,
            )
