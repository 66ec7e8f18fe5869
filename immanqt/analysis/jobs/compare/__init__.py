"""Compare datasets, or families of features, by how much information their features carry."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.compare.run import compute
from immanqt.analysis.jobs.compare.settings import CompareSettings
from immanqt.core.messages import N_

JOB = Job(
    "compare",
    N_("Compare"),
    "compare datasets, or families of features",
    CompareSettings,
    compute,
    Gives.CURVES,
    leads_to=("rank",),
)
