"""Build a model of chosen features, judge it, and predict new rows."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.model.run import compute
from immanqt.analysis.jobs.model.settings import ModelSettings, features_of
from immanqt.core.messages import N_

JOB = Job(
    "model",
    N_("Model"),
    "build and judge an equation or a classifier",
    ModelSettings,
    compute,
    Gives.JSON | Gives.TEST_SCORE | Gives.PREDICTOR,
    follows=features_of,
)
