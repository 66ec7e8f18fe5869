"""What the breadth suite does in each of the three ways. A step is a name and a function."""

import gzip
from dataclasses import dataclass

from immanqt.analysis.job import Gives
from immanqt.analysis.jobs import JOBS
from immanqt.analysis.jobs.select.settings import METHODS
from immanqt.core.measures.registry import MEASURES
from immanqt.files.limits import EXCEL_COLUMNS
from immanqt.files.writing import write_dataset

FORMATS = ("csv", "csv.gz", "tsv", "tab", "arff", "gct", "xlsx")
SLOW = ("SVDE", "EDSE", "RELIEFF")  # the other measures share one command


@dataclass(frozen=True)
class Use:
    name: str
    job: str
    settings: dict
    charts: bool = False  # whether its charts and exports are timed too
    command: bool = True  # whether it gets a process of its own

    def exports(self):
        """Each export with its extension. Ranking stands for all jobs in the other formats."""
        kinds = [("table", "csv"), ("report", "html")]
        kinds += [("reduced", "csv")] * (Gives.REDUCED in JOBS[self.job].gives)
        if self.job == "rank":
            kinds += [("table", "xlsx"), ("reduced", "xlsx"), ("reduced", "arff")]
            kinds += [("chart", extension) for extension in ("png", "svg", "pdf")]
        return kinds


USES = (
    Use("Rank, best 100", "rank", {"measures": "EV,IG,GR,SU", "best": 100}, charts=True),
    Use("Rank with the chance line", "rank", {"measures": "IG", "chance": True}),
    *(Use(f"Measure {key}", "rank", {"measures": key}, command=key in SLOW) for key in MEASURES),
    Use("All quick measures", "rank", {"measures": ",".join(k for k in MEASURES if k not in SLOW)}),
    Use("Compare", "compare", {"family": ("A=X1*", "B=X2*")}, charts=True),
    Use("Discretize, CAIM", "discretize", {"bins": "caim"}, charts=True),
    Use("Discretize, MDL", "discretize", {"bins": "mdl"}),
    Use("Reduct, 0.2 s budget", "reduct", {"budget": 0.2}, charts=True),
    Use("Reduct, RSReduct", "reduct", {"method": "h2"}),
    *(Use(f"Select, {m}", "select", {"method": m}, charts=m == "mrmr") for m in METHODS),
    Use("Validate", "validate", {}, charts=True),
    Use("Model, no scrambles", "model", {"scramble": 0}),
    Use("Model, rules, no scrambles", "model", {"learner": "rules", "scramble": 0}),
)


def write_files(table, folder, extensions):
    """The table in each of these formats that can hold it."""
    folder.mkdir()
    data, csv = table.load(), folder / "table.csv"
    write_dataset(data, csv)
    names = data.names[:-1]
    text = csv.read_text()
    files = {extension: folder / f"table.{extension}" for extension in extensions}
    if len(data.names) > EXCEL_COLUMNS:
        files.pop("xlsx", None)
    for extension, file in files.items():
        if extension == "csv.gz":
            file.write_bytes(gzip.compress(text.encode(), 1))
        elif extension == "tsv":
            file.write_text(text.replace(",", "\t"))
        elif extension == "tab":
            kinds = "c," * len(names) + "d\n" + "," * len(names) + "class\n"
            file.write_text(text.replace("\n", f"\n{kinds}", 1).replace(",", "\t"))
        elif extension == "gct":
            samples = "\t".join(f"s{row}" for row in range(data.rows))
            lines = ["#1.2", f"{len(names)}\t{data.rows}", f"Name\tDescription\t{samples}"]
            columns = zip(names, table.x.T.tolist(), strict=True)
            lines += ["\t".join([name, "gene", *map(str, values)]) for name, values in columns]
            file.write_text("\n".join(lines))
        elif extension != "csv":
            write_dataset(data, file)
    return csv, files
