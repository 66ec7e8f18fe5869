"""Every job, by name."""

from immanqt.analysis import compare
from immanqt.analysis.job import Job
from immanqt.analysis.rank import run as rank
from immanqt.analysis.rank.settings import RankSettings
from immanqt.core.messages import N_
from immanqt.core.settings import Settings

_ALL = (
    Job(
        "rank",
        N_("Rank"),
        "rank features by one criterion or several",
        RankSettings,
        rank.run,
        ("table", "chart", "reduced"),
    ),
    Job(
        "compare",
        N_("Compare"),
        "compare datasets, or families of features",
        compare.CompareSettings,
        compare.run,
        ("table", "chart"),
    ),
)
JOBS = {job.name: job for job in _ALL}


def job_of(settings: Settings) -> Job:
    return next(job for job in _ALL if type(settings) is job.settings)
