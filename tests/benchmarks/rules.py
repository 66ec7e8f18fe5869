"""The accuracy, number and time of our rules, beside Weka's PART and JRip."""

import subprocess
import timeit
from functools import partial

import numpy as np

import immanqt
from immanqt.core.binning.automatic import scheme_for
from immanqt.core.classes import classes_of, labelled_part
from immanqt.core.rules.rules import Rules
from immanqt.core.task import SILENT
from immanqt.files.writing import write_dataset

from .rivals import DRIVERS, java
from .tables import public_file
from .timing import Skipped, header, row

TABLES = (
    *("breast-cancer.arff", "bupa.arff", "credit-a.arff", "dermatology.arff", "diabetes.arff"),
    *("ecoli.arff", "heart-statlog.arff", "iris.arff", "mushroom.arff", "vote.arff"),
    *("breast-w-683.tab", "lung-cancer.tab", "M-of-n.csv", "Exactly.csv", "led24.csv"),
)


def ours(data):
    runs = [immanqt.model(data, learner="rules", scramble=0, seed=seed) for seed in range(3)]
    accuracy = np.mean([run.to_json()["cross_validation"]["accuracy"] for run in runs])
    rows, classes = labelled_part(data, classes_of(data, ""))
    fit = partial(Rules.of, rows, rows.features, classes, scheme_for(rows, ""), SILENT)
    return [accuracy, len(fit()), min(timeit.repeat(fit, number=1, repeat=7))]


def theirs(data, folder):
    write_dataset(data.take_columns([*data.features, data.target]), path := folder / "table.arff")
    command = [*java(folder), DRIVERS / "Rules.java", path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def show(name, figures):
    row(name, *(f"{a:.3f}, {n:.0f}, {1000 * t:.1f}" for a, n, t in np.reshape(figures, (3, 3))))


def run(wanted, quick, folder):
    header("Table", *(f"{name}: accuracy, rules, ms" for name in ("immanqt", "PART", "JRip")))
    found = []
    try:
        for name in filter(wanted, TABLES[: 2 if quick else None]):
            data = immanqt.load(
                public_file(f"uci/{name}"),
                subject="none",
                target="last" if name.endswith("csv") else None,
            )
            found.append([*ours(data), *map(float, theirs(data, folder))])
            show(name.partition(".")[0], found[-1])
    except Skipped as reason:
        row("Skipped", str(reason), "", "")
    if found:
        show("Mean", np.mean(found, axis=0))
