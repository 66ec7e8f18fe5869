"""Choose features that work together: relevant, and not copies of one another."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.select.run import compute
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.core.messages import N_

JOB = Job(
    "select",
    N_("Subsets"),
    "choose features without redundancy",
    SelectSettings,
    compute,
    Gives.REDUCED | Gives.MARKS,
    leads_to=("validate", "model"),
)
