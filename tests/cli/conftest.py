import io
from types import SimpleNamespace

import pandas as pd
import pytest

from immanqt.__main__ import main
from immanqt.files.parsing.bulk import exact_floats


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder, and check its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert status == code, err
        return SimpleNamespace(
            out=out, err=err, frame=lambda: pd.read_csv(io.StringIO(out), **exact_floats())
        )

    return run
