"""Find a reduct, or judge a chosen subset."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.reduct.contest import one_or_all
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.messages import N_

JOB = Job(
    "reduct",
    N_("Reducts"),
    "find a least set of features that tells the classes apart",
    ReductSettings,
    one_or_all,
    Gives.JSON | Gives.REDUCED,
    lean={"shuffles": 0, "all": False, "rules": False},
    leads_to=("model",),
)
