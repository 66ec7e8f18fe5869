"""How often the defaults are right, beside scikit-learn's scores and mrmr_selection."""

import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn import feature_selection
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import immanqt
from immanqt.core.classes import classes_of, labelled_part
from tests.scenarios import KINDS, PLANTED, planted

from .tables import public_file
from .timing import Skipped, failure, header, row

SIZES = (3, 5, 10, 20)
REAL = {  # a public file or an example, with its reading options
    "breast-cancer": {},
    "solubility": {},
    "solubility-maccs": {},
    "solubility-autocorr": {},
    "bio/vantveer.csv.gz": {},
    "wild/all_aml_train.gct": {"labels": "wild/all_aml_train.cls"},
    "wild/biodeg.csv": {"target": "last"},
    "wild/mold2_dia_test.csv": {},
    "wild/rdkit_dia_test.csv": {},
    "wild/qubils_mas_ache.csv": {},
    "uci/dermatology.arff": {},
    "uci/lung-cancer.tab": {},
}


def _ours(job, x, y, k, **settings):
    data = immanqt.prepare(x, y)[0]
    count = {"best" if job is immanqt.rank else "k": k}
    return [data.column(name) for name in job(data, **count, **settings).features]


def _scikit(score, x, y, k):
    kind = "regression" if y.dtype.kind == "f" else "classif"
    function = getattr(feature_selection, f"{score}_{kind}")
    scores = function(x, y)[0] if score == "f" else function(x, y, random_state=0)
    return np.argsort(-np.nan_to_num(scores), kind="stable")[:k]


def _mrmr(x, y, k):
    try:
        import mrmr
    except ImportError:
        raise Skipped("no mrmr_selection") from None
    function = mrmr.mrmr_regression if y.dtype.kind == "f" else mrmr.mrmr_classif
    best = np.sort(_scikit("f", x, y, 2000))  # it takes minutes on more
    frame = pd.DataFrame(x[:, best], columns=best)
    return function(frame, pd.Series(y), k, n_jobs=1, show_progress=False)


METHODS = {
    "EV": partial(_ours, immanqt.rank, measures="EV"),
    "Subset by evidence": partial(_ours, immanqt.select),
    "IG@10": partial(_ours, immanqt.rank, measures="IG"),
    "scikit-learn F": partial(_scikit, "f"),
    "scikit-learn MI": partial(_scikit, "mutual_info"),
    "mrmr_selection": _mrmr,
}


def _found(kind, seeds, method):
    tables = (planted(kind, seed) for seed in range(seeds))
    return np.mean([np.isin(method(x, y, PLANTED), true).sum() / PLANTED for x, y, true in tables])


def _alarms(kind, seeds):
    """The share of tables with a shuffled target in which some feature has q ≤ 0.05."""
    tables = ((planted(kind, seed), np.random.default_rng(seed)) for seed in range(seeds))
    rankings = (immanqt.rank(x, rng.permutation(y), measures="EV") for (x, y, _), rng in tables)
    return np.mean([ranking.to_frame().q.min() <= 0.05 for ranking in rankings])


def _real(name):
    """Features with gaps at their mean, and classes: thirds, for an activity."""
    options = {key: public_file(v) if key == "labels" else v for key, v in REAL[name].items()}
    data = immanqt.load(public_file(name), **options) if "/" in name else immanqt.example(name)
    data, classes = labelled_part(data, classes_of(data))
    frame = pd.DataFrame(data.values[data.features].T).dropna(axis=1, thresh=data.rows // 2)
    return frame.fillna(frame.mean()).to_numpy(), classes.codes


def _held_out(x, y, repeats, method):
    scores = []
    for seed in range(repeats):
        for train, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(x, y):
            order = list(method(x[train], y[train], max(SIZES)))
            for size in SIZES:
                learner = LogisticRegression(class_weight="balanced", max_iter=500)
                model = make_pipeline(StandardScaler(), learner)
                model.fit(x[train][:, order[:size]], y[train])
                guesses = model.predict(x[test][:, order[:size]])
                scores.append(balanced_accuracy_score(y[test], guesses))
    return np.mean(scores)


def _table(title, judges, more=()):
    """A row for each judge, which scores a method; `more` are columns that score a name."""
    header(title, *METHODS, *(name for name, _ in more))
    lines = []
    for name, judge in judges:
        found = [_tried(judge, method) for method in METHODS.values()]
        lines.append(found + [score(name) for _, score in more])
        row(name, *(f"{score:.2f}" if score == score else "skipped" for score in lines[-1]))
    if lines:
        row("**Mean**", *(f"**{score:.3f}**" for score in np.mean(lines, axis=0)))


def _tried(judge, method):
    try:
        return judge(method)
    except Skipped:
        return np.nan


def _real_judges(wanted, repeats):
    for name in filter(wanted, REAL):
        try:
            yield name.rpartition("/")[2], partial(_held_out, *_real(name), repeats)
        except Skipped as error:
            row(name, failure(error))


def run(wanted, quick, _folder):
    warnings.simplefilter("ignore")  # the peers', about constant features
    seeds = 3 if quick else 30
    judges = [(kind, partial(_found, kind, seeds)) for kind in filter(wanted, KINDS)]
    _table("Planted features found", judges, [("False alarms", partial(_alarms, seeds=5 * seeds))])
    _table("Held-out balanced accuracy", _real_judges(wanted, 1 if quick else 2))
