"""Every job, by name."""

from immanqt.analysis.job import Job
from immanqt.analysis.rank import run as rank
from immanqt.analysis.rank.settings import RankSettings
from immanqt.core.messages import N_

_ALL = (
    Job(
        "rank",
        N_("Rank"),
        "rank features by one criterion or several",
        RankSettings,
        rank.run,
        ("table", "chart", "reduced"),
    ),
)
JOBS = {job.name: job for job in _ALL}
