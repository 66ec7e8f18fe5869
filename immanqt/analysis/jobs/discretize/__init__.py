"""Cut numeric features into intervals."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.discretize.contest import one_or_all
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.core.messages import N_

JOB = Job(
    "discretize",
    N_("Discretize"),
    "cut numeric features into intervals",
    DiscretizeSettings,
    one_or_all,
    Gives.JSON | Gives.REDUCED | Gives.PRINTS_DATASET | Gives.CUTS,
    leads_to=("reduct",),
)
