"""Find a reduct, or judge a chosen subset."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.reduct.run import compute
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.messages import N_

JOB = Job(
    "reduct",
    N_("Reducts"),
    "find a least set of features that tells the classes apart",
    ReductSettings,
    compute,
    Gives.JSON | Gives.REDUCED,
    lean={"shuffles": 0},
    leads_to=("model",),
)
