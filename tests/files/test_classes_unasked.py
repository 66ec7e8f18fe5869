"""The classes that a file shows without naming a column `class`."""

import pytest

import immanqt
from immanqt.core.dataset import Role
from immanqt.files.inference.roles import likely_target


def counts(saved, samples, **options):
    rows = [["Geneid", "Chr", "Start", "End", "Strand", "Length", *samples]]
    for gene in range(12):
        cells = [(7 * gene + 3) * (at + 5) % 97 for at in range(len(samples))]
        rows.append([f"gene{gene}", "chr1", 10 * gene, 10 * gene + 9, "+", 10, *cells])
    return immanqt.load(saved("\n".join("\t".join(map(str, row)) for row in rows)), **options)


@pytest.mark.parametrize(
    ("samples", "classes", "subjects"),
    [
        ("a/WT_1.bam a/WT_2.bam b/KO_1.bam b/KO_2.bam", "WT WT KO KO", ""),
        ("ctrl1 ctrl2 drug1 drug2 drug3", "ctrl ctrl drug drug drug", ""),
        ("wt-A wt-B ko-A ko-B", "wt wt ko ko", ""),
        ("1_sham 2_sham 3_cut 4_cut", "sham sham cut cut", ""),
        ("day_1_rep1 day_1_rep2 day_7_rep1 day_7_rep2", "day_1 day_1 day_7 day_7", ""),
        ("WT_S1_L001.bam WT_S2_L001.bam KO_S3_L001.bam KO_S4_L001.bam", "WT WT KO KO", ""),
        ("P1_N P1_T P2_N P2_T P3_N P3_T", "N T N T N T", "P1 P1 P2 P2 P3 P3"),
        (
            "wt_m1_r1 wt_m1_r2 wt_m2_r1 ko_m3_r1 ko_m3_r2 ko_m4_r1",
            "wt wt wt ko ko ko",
            "m1 m1 m2 m3 m3 m4",
        ),
        ("SRR101.bam SRR102.bam SRR203.bam SRR204.bam", "", ""),
        ("sample1 sample2 sample3 sample4", "", ""),
        ("liver heart brain lung", "", ""),
        ("ctrl_1 ctrl_2 drug_1 drug_2 blank", "", ""),
        ("2021_1 2021_2 2022_1 2022_2", "", ""),
    ],
)
def test_samples_names_give_classes_and_subjects(saved, samples, classes, subjects):
    data = counts(saved, samples.split())
    assert likely_target(data) == ("group" if classes else "")
    found = data.positions.get("group"), data.holder(Role.SUBJECT)
    for column, expected in zip(found, (classes, subjects), strict=True):
        assert ([] if column is None else data.cell_texts(column)) == expected.split()
    assert len(data.features) == 12 and data.target is None


def test_a_labels_file_overrules_the_names(saved):
    samples = ["WT_1", "WT_2", "KO_1", "KO_2"]
    labels = saved("id,sex\nWT_1,f\nWT_2,m\nKO_1,f\nKO_2,m\n", "labels.csv")
    data = counts(saved, samples, labels=str(labels))
    assert data.cell_texts(data.target) == list("fmfm")
    assert "group" not in data.names


@pytest.mark.parametrize("name", ["Outcome", "is_active", "Diagnóstico"])
def test_an_outcome_is_the_target_for_want_of_a_plainer_name(saved, name):
    data = immanqt.load(saved(f"a,{name}\n1.5,1\n2.5,0\n0.5,1\n"))
    assert data.names[data.target] == name
    data = immanqt.load(saved(f"a,{name},class\n1.5,1,x\n2.5,0,y\n0.5,1,y\n"))
    assert (data.names[data.target], data.names_of(data.features)) == ("class", ["a", name])


def test_a_column_that_could_be_the_classes_is_pointed_out(saved):
    path = saved("a,tissue\n1.5,liver\n2.5,liver\n0.5,lung\n0.7,lung\n")
    assert any(
        "liver, lung apart, choose tissue" in str(notice) for notice in immanqt.load(path).notices
    )
    assert not immanqt.load(path, target="none").notices
