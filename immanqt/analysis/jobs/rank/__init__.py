"""Rank features by one criterion or several."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.rank.run import compute
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.core.messages import N_

JOB = Job(
    "rank",
    N_("Rank"),
    "rank features by one criterion or several",
    RankSettings,
    compute,
    Gives.REDUCED | Gives.MARKS,
    lean={"chance": False, "p_values": False},
    leads_to=("select", "validate", "model"),
)
