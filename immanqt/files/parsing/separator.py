"""Which character parts the cells of a text."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from immanqt.files.parsing.cells import is_number, is_word
from immanqt.files.parsing.records import split, unescaped

SEPARATORS = "\t;|, "  # the earlier wins a tie


def find_separator(lines: Sequence[str]) -> str:
    """The separator that cuts the data rows alike, and into the most numbers."""
    filled = [line for line in lines[:400] if line.strip()]
    count = max(4, min(30, 300_000 // max(map(len, filled), default=1)))
    data = filled[len(filled) // 2 :][:count]
    head = filled[: len(filled) // 2][:count]
    if head and "," not in head[0] and not any(map(is_word, filled[1:])) and " " not in data[0]:
        return SEPARATORS[0]  # one column, whose commas are decimal marks

    @cache
    def fitness(sep: str) -> tuple[bool, bool, float]:
        if not any(sep in line for line in data):
            return False, False, -1
        rows = [split(unescaped(line, sep), sep) for line in data]
        width, alike = Counter(map(len, rows)).most_common(1)[0]
        if width < 2:
            return False, False, -1
        cells = [cell.strip() for row in rows for cell in row[:40] if cell.strip()]
        numbers = sum(map(is_number, cells)) / max(len(cells), 1)
        fit = all(len(split(line, sep)) >= max(2, width - 1) for line in head)
        if sep == " " and not numbers and not fit:
            return False, False, -2
        return 2 * alike >= len(rows), fit and (sep != " " or numbers > 0), numbers

    # Beside tabs, a space is part of a name such as Compound 1, unless it parts numbers.
    spaced = (cell.split() for line in data for cell in line.split("\t")[:40] if " " in cell)
    tabbed = fitness("\t")[0] and not any(len(x) > 1 and all(map(is_number, x)) for x in spaced)
    return max(SEPARATORS.strip(" ") if tabbed else SEPARATORS, key=fitness)
