import pytest
from openpyxl import Workbook

from immanqt.files.options import ReadOptions
from immanqt.files.reading import read


@pytest.fixture
def saved(tmp_path):
    """Save text, bytes, or a dict of sheets, and give the path."""

    def save(content, name="table.csv"):
        path = tmp_path / name
        if isinstance(content, dict):
            book = Workbook(write_only=True)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


class Seen:
    """A dataset in terms that are easy to compare."""

    def __init__(self, data):
        self.data = data
        self.cells = {name: data.cell_texts(at) for at, name in enumerate(data.names)}
        self.features = data.names_of(data.features)
        self.labels = data.names_of(data.labels)
        self.nominal = data.names_of(sorted(data.categories))
        self.target = None if data.target is None else data.names[data.target]
        self.notices = " ".join(map(str, data.notices))
        self.content = (self.cells, self.features, self.labels, self.nominal, self.target)


@pytest.fixture
def seen():
    return Seen


@pytest.fixture
def opened(saved):
    """Save content and read it."""

    def open_(content, name="table.csv", **options):
        return Seen(read(saved(content, name), ReadOptions(**options)))

    return open_
