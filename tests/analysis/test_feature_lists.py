import numpy as np
import pytest

import immanqt

X = np.arange(12.0).reshape(4, 3)


def compared(tmp_path, text):
    (path := tmp_path / "families.csv").write_text(text)
    return immanqt.compare(X, families=path)


@pytest.mark.parametrize(
    "text",
    [
        "X1,a\nX2,b\nX3,a\n",
        "feature,family\nX1,a\nX2,b\nX3,A\n",
        "My families\n\nfeature,family\nX1,a\nX2,b\nX3,a\n",
        "No.,Name,Block,Remarks\n1,X1,a,ok\n2,X2,b,ok\n3,X3,a,ok\n",
        "No.,kind,feature\n1,a,X1\n2,b,X2\n3,a,X3\n",
    ],
)
def test_the_families_are_found(tmp_path, text):
    frame = compared(tmp_path, text).to_frame()
    assert frame[["dataset", "features"]].to_numpy().tolist() == [["a", 2], ["b", 1]]


def test_several_candidate_columns_are_asked_about(tmp_path):
    with pytest.raises(immanqt.InputError, match="name the one to use “family”"):
        compared(tmp_path, "feature,kind,remark\nX1,a,ok\nX2,b,ok\n")


def test_unknown_names_are_reported(tmp_path):
    notices = compared(tmp_path, "feature,family\nX1,a\nx2,b\n").notices
    assert "that the data lack: 1 (x2)" in str(notices[0])
