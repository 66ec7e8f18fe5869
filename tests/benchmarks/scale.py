"""Ranking at ten times the usual size: time and memory should grow in proportion."""

from . import tables
from .peers import rank
from .timing import best, header, number, peak, row, verdict

GROWTH = (
    ("descriptors", (2_000, 3_224), (20_000, 3_224)),
    ("genes", (78, 24_189), (78, 240_000)),
)
CRITERIA = (
    *("EV", "SE@10", "IG@10", "IG@q10", "IG@mdl", "IG@caim"),
    *("ANOVA", "SPEARMAN", "SVDE", "EDSE"),
)


def run(wanted, quick, _folder):
    header(
        *("Criterion", "Larger table", "Usual (s)", "Larger (s)", "Time ratio", "Table (MB)"),
        *("Peak with the table (MB)", "Peak / table", "Within 2×"),
    )
    for kind, *shapes in GROWTH:
        chosen = [criterion for criterion in CRITERIA if wanted(f"{criterion} {kind}")]
        if not chosen:
            continue
        usual, large = (tables.generate(kind, n, p // (20 if quick else 1), 2) for n, p in shapes)
        size, shape = large.x.nbytes, "{:,} × {:,}".format(*large.x.shape)
        for criterion in chosen:
            before, after = (best(rank(criterion), table.load)[0] for table in (usual, large))
            memory = size + peak(rank(criterion), large.load())
            row(
                *(criterion, shape, number(before), number(after), f"{after / before:.1f}×"),
                *(f"{size / 1e6:,.0f}", f"{memory / 1e6:,.0f}", f"{memory / size:.2f}"),
                verdict(memory <= 2 * size),
            )
