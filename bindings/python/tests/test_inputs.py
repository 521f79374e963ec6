"""However a study is held, it gives the result of its files, or a message that names the cause."""

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import debench

DESIGN = "~ batch + group"
LONG_NUMBERS = range(2**53, 2**53 + 12)


def annotated(counts, samples, form=np.asarray, **parts):
    matrix = form(counts.to_numpy(np.float32).T)
    return anndata.AnnData(matrix, samples.copy(), pd.DataFrame(index=counts.index), **parts)


def on_disk(counts, samples, form):
    annotated(counts, samples, form).write_h5ad("study.h5ad")
    return anndata.read_h5ad("study.h5ad", backed="r")


def read_only(values):
    values = np.ascontiguousarray(values, dtype=float)
    values.flags.writeable = False
    return values


SHAPES = {
    "shuffled sheet": lambda c, s: (c, s.sample(frac=1, random_state=1)),
    "names in columns": lambda c, s: (c.reset_index(), s.reset_index()[::-1]),
    "names in another column": lambda c, s: (c, s.rename_axis("run").reset_index()[::-1]),
    "a sample named as annotation": lambda c, s: (
        c.rename(columns={c.columns[1]: "GC"}), s.reset_index(drop=True)
    ),
    "rows in one piece": lambda c, s: (
        pd.DataFrame(np.ascontiguousarray(c), c.index, c.columns, copy=False), s
    ),
    "sheet without names": lambda c, s: (c, s.reset_index(drop=True)),
    "dict of columns": lambda c, s: (c, s.to_dict("list")),
    "samples numbered": lambda c, s: (
        c.set_axis(range(1, 13), axis=1), s.set_axis(range(1, 13), axis=0)[::-1]
    ),
    "samples with long numbers": lambda c, s: (
        c.set_axis(LONG_NUMBERS, axis=1), s.reset_index(drop=True).assign(sample=LONG_NUMBERS)[::-1]
    ),
    "samples numbered from 0": lambda c, s: (
        c.set_axis(range(12), axis=1), s.reset_index(drop=True)[::-1]
    ),
    "a column of samples numbered from 0": lambda c, s: (
        c.set_axis(range(12), axis=1), s.assign(sample=range(12))[::-1].reset_index(drop=True)
    ),
    "numbers as text in the counts": lambda c, s: (
        c.set_axis([str(i) for i in range(1, 13)], axis=1), s.set_axis(range(1, 13), axis=0)[::-1]
    ),
    "dates and no names": lambda c, s: (
        c, s.reset_index(drop=True).assign(day=pd.date_range("2020", periods=12))
    ),
    "a column sample of donors": lambda c, s: (c, s.assign(sample=["p", "q", "r"] * 4)),
    "annotation": lambda c, s: (c.assign(Chr="chr1", Length=1000), s),
    "two levels of index": lambda c, s: (c.set_index("s" + c.index, append=True), s),
    "nullable": lambda c, s: (c.astype("Int64"), s.convert_dtypes()),
    "sparse frame": lambda c, s: (c.astype(pd.SparseDtype(int, 0)), s),
    "array": lambda c, s: (c.to_numpy(np.uint32), s),
    "read-only array": lambda c, s: (read_only(c), s.reset_index()),
    "strided array": lambda c, s: (np.repeat(c.to_numpy(">f8"), 2, axis=1)[:, ::2], s),
    "sparse matrix": lambda c, s: (sparse.csc_matrix(c), s),
    "AnnData": lambda c, s: (annotated(c, s), None),
    "sparse AnnData": lambda c, s: (annotated(c, s, sparse.csr_matrix), None),
    "view of AnnData": lambda c, s: (annotated(c, s, sparse.csr_matrix)[:, c.index], None),
    "AnnData on disk": lambda c, s: (on_disk(c, s, np.asarray), None),
    "sparse AnnData on disk": lambda c, s: (on_disk(c, s, sparse.csr_matrix), None),
    "layer of counts": lambda c, s: (annotated(c, s, np.log1p, layers={"counts": c.T}), None),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(shape, counts, samples, files):
    expected = debench.analyze(*files, DESIGN)
    found = debench.analyze(*SHAPES[shape](counts, samples), DESIGN)
    np.testing.assert_allclose(found["pvalue"], expected["pvalue"], rtol=1e-9)
    np.testing.assert_allclose(found["log2fc"], expected["log2fc"], atol=1e-9)


@pytest.mark.parametrize("form", [list, np.array, pd.Categorical, pd.Series, dict])
def test_groups_alone(form, counts, samples):
    expected = debench.analyze(counts, samples, "~ group")
    pd.testing.assert_frame_equal(debench.analyze(counts, form(samples["group"])), expected)


def test_design_may_follow_anndata(counts, samples):
    expected = debench.analyze(counts, samples, DESIGN)
    pd.testing.assert_frame_equal(debench.analyze(annotated(counts, samples), DESIGN), expected)


def test_inputs_are_not_changed(counts, samples):
    counts = counts.astype(float)
    before = counts.copy(), samples.copy()
    debench.normalize(counts, samples)
    pd.testing.assert_frame_equal(counts, before[0])
    pd.testing.assert_frame_equal(samples, before[1])


@pytest.mark.parametrize("labels", [range(1001, 1401), [f"gène {i}" for i in range(400)]])
def test_genes_keep_their_labels(labels, counts, samples):
    counts.index = list(labels)
    assert debench.analyze(counts, samples, DESIGN).index.equals(counts.index)
    kept = counts.index[counts.sum(axis=1) > 30]
    assert debench.normalize(counts, filter="total:31").index.equals(kept)


def test_a_column_of_genes_may_be_anywhere(counts):
    bare, entrez = counts.reset_index(drop=True), range(1001, 1401)
    expected = debench.normalize(counts)
    pd.testing.assert_frame_equal(debench.normalize(bare.assign(symbol=counts.index)), expected)
    pd.testing.assert_frame_equal(debench.normalize(counts.assign(entrez=entrez)), expected)
    assert list(debench.normalize(bare.assign(GeneID=entrez)).index) == list(entrez)
    assert debench.normalize(bare.rename(columns={"s01": "GeneKO_1"})).shape == (400, 12)


def test_fractions_in_x_are_taken_only_when_asked_for(counts, samples):
    with pytest.raises(debench.BadInputError, match="normalize_total"):
        debench.analyze(annotated(counts / counts.sum() * 1e4, samples), DESIGN)
    found = debench.analyze(annotated(counts + 0.5, samples), DESIGN, layer="X")
    pd.testing.assert_frame_equal(found, debench.analyze(counts + 0.5, samples, DESIGN))


@pytest.mark.parametrize("first, second", [("z", "y"), (10, 2), (0.5, 0.25), (True, False)])
def test_a_categorical_keeps_its_order(first, second, counts, samples):
    expected = debench.analyze(counts, samples, "~ group")["log2fc"]
    groups = samples["group"].map({"a": first, "b": second})
    for levels, sign in ([first, second], 1), (["unused", second, first], -1):
        samples["group"] = pd.Categorical(groups, categories=levels)
        found = debench.analyze(counts, samples, "~ group")["log2fc"]
        np.testing.assert_allclose(found, sign * expected, atol=1e-9)


@pytest.mark.parametrize("heading", ["group", "Group"])
def test_a_categorical_keeps_its_baseline_in_an_experiment(heading, counts, samples):
    samples[heading] = pd.Categorical(samples.pop("group"), categories=["b", "a"])
    scenario = {"simulator": "table", "counts": annotated(counts, samples), "filter": "expressed"}
    results = debench.run({"scenarios": scenario, "methods": "voom"})
    found = debench.query(results, "gene_results").set_index("gene")["log2fc"]
    expected = debench.analyze(counts, samples, "~ group")["log2fc"]
    np.testing.assert_array_equal(found, expected[found.index])


def test_a_categorical_keeps_all_its_order_through_set(counts, samples):
    samples["group"] = pd.Categorical(["x", "y", "z"] * 4, categories=["y", "z", "x"])
    drawn = debench.simulate({"simulator": "table"}, set={"counts": counts, "samples": samples})
    assert list(drawn.samples["group"].cat.categories) == ["y", "z", "x"]
    assert list(drawn.samples.columns) == list(samples.columns)


@pytest.mark.parametrize("call, cause", [
    (lambda c, s: debench.analyze(c, s, "~ age"), r"numeric\(age\)"),
    (lambda c, s: debench.analyze(c, s, DESIGN, "desq2"), "deseq2"),
    (lambda c, s: debench.analyze(c, s, DESIGN, filtre="none"), "filter"),
    (lambda c, s: debench.analyze(c, s, DESIGN, ignore_lengths=True), "^ignore_lengths has no"),
    (lambda c, s: debench.analyze(c, s, DESIGN, threads=-1), "threads must"),
    (lambda c, s: debench.analyze(c, s, DESIGN, seed=object()), "cannot be the value"),
    (lambda c, s: debench.analyze(c, s, DESIGN + "\0"), "null character"),
    (lambda c, s: debench.analyze(c, s, DESIGN, layer="raw"), "unless the counts are an AnnData"),
    (lambda c, s: debench.analyze(annotated(c, s), DESIGN, layer="raw"), "no layer 'raw'"),
    (lambda c, s: debench.analyze(c.T, s, DESIGN), "rows"),
    (lambda c, s: debench.analyze(c.T.to_numpy(), s, DESIGN), "genes must be in the rows"),
    (lambda c, s: debench.analyze(c, list("aabb")), "12 columns, but there are 4 samples"),
    (lambda c, s: debench.analyze(c, s.rename({"s03": "other"}), DESIGN), "other"),
    (lambda c, s: debench.analyze(c, s.assign(group=s["group"][1:]), DESIGN), "s01"),
    (lambda c, s: debench.analyze(c, s.assign(sample=s.index[::-1]), DESIGN), "row 's01' has"),
    (lambda c, s: debench.analyze(c, 3), "samples must be"),
    (lambda c, s: debench.fit(-c), "negative"),
    (lambda c, s: debench.fit(c.astype("Int64").mask(c == 22)), "'s01' is missing"),
    (lambda c, s: debench.fit(np.ma.masked_equal(c.to_numpy(), 22)), "missing"),
    (lambda c, s: debench.fit(c / c.sum() * 1e6), "million"),
    (lambda c, s: debench.fit(c[:0]), "the table is empty"),
    (lambda c, s: debench.fit(np.arange(5)), "counts must be"),
    (lambda c, s: debench.fit(None), "counts must be"),
    (lambda c, s: debench.fit("absent.tsv"), "absent.tsv"),
])
def test_refusals(call, cause, counts, samples):
    with pytest.raises(debench.BadInputError, match=cause):
        call(counts, samples)
