"""One package a job, under its command's name. They are listed in the order of the tabs."""

from immanqt.analysis.job import JOBS
from immanqt.analysis.jobs import compare, discretize, model, rank, reduct, select, validate

JOBS.update(
    (package.JOB.name, package.JOB)
    for package in (rank, select, validate, model, compare, discretize, reduct)
)

__all__ = ["JOBS"]
