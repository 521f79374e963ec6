"""Single cells in memory and in HDF5 files, against sums that pandas makes."""

import subprocess

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM
from scipy import sparse

import debench

COLUMNS = "--sample-column", "donor", "--type-column", "type"


@pytest.fixture
def data():
    random = np.random.default_rng(1)
    obs = pd.DataFrame(index=[f"cell{i}" for i in range(240)])
    obs["donor"] = pd.Categorical(np.arange(240) // 40 + 101)
    obs["type"] = pd.Categorical(np.tile(["T", "B"], 120))
    obs["state"] = pd.Categorical(np.repeat(["well", "ill"], 120), ["well", "ill"])
    obs["age"] = pd.array(np.arange(240) // 40 + 50, "Int64")
    obs["is_doublet"] = np.arange(240) % 7 == 0
    var = pd.DataFrame(index=[f"g{i}" for i in range(40)])
    var["feature_types"] = ["Gene Expression"] * 38 + ["CRISPR Guide Capture"] * 2
    return anndata.AnnData(sparse.csr_matrix(random.poisson(1.5, (240, 40)), dtype="f"), obs, var)


@pytest.fixture
def expected(data):
    names = data.obs["type"].astype(str) + ":" + data.obs["donor"].astype(str)
    return data.to_df().iloc[:, :38].groupby(names).sum().T.astype(int)


def with_logs(data, place):
    logs = data.copy()
    if place == "raw":
        logs.raw = data
        logs = logs[:, :10].copy()
    elif place:
        logs.layers[place] = data.X
    logs.X = logs.X.log1p()
    return logs


def with_matrix(data, matrix):
    return anndata.AnnData(matrix, data.obs, data.var, dtype=matrix.dtype)


FORMS = {
    "csr": lambda data: data,
    "csc": lambda data: with_matrix(data, data.X.tocsc().astype(np.int64)),
    "dense": lambda data: with_matrix(data, data.X.toarray().astype(np.int16)),
    "layer": lambda data: with_logs(data, "counts"),
    "raw": lambda data: with_logs(data, "raw"),
}


def sum_file(path, *words):
    command = [PROGRAM, "pseudobulk", path, *COLUMNS, "--out", "sums", *words]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    if "has no HDF5" in done.stderr:
        pytest.skip("the program was built without HDF5")
    return done


def written_sums():
    tables = [pd.read_csv(f"sums/{kind}/counts.tsv", sep="\t", index_col=0) for kind in "BT"]
    return pd.concat([own.add_prefix(f"{kind}:") for kind, own in zip("BT", tables)], axis=1)


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found, expected, check_names=False)


@pytest.mark.parametrize("form", FORMS)
def test_sums_of_an_anndata_and_of_its_file(data, expected, form):
    changed = FORMS[form](data)
    sums = debench.pseudobulk(changed, "donor", "type")
    assert_same(sums.counts, expected)
    assert list(sums.samples["state"].cat.categories) == ["well", "ill"]
    assert set(sums.samples["cells"]) == {20}
    changed.write_h5ad("cells.h5ad", compression="gzip")
    assert sum_file("cells.h5ad").returncode == 0
    assert_same(written_sums(), expected)
    assert list(pd.read_csv("sums/T/samples.tsv", sep="\t")["age"]) == list(range(50, 56))


def test_sums_of_scipy_matrices_either_way_round(data, expected):
    genes = data[:, :38]
    for matrix in genes.X, genes.X.T, genes.X.tocoo():
        sums = debench.pseudobulk(
            matrix, "donor", "type", cells=data.obs, gene_names=genes.var_names
        )
        assert_same(sums.counts, expected)


def test_a_file_for_each_sample_keeps_its_annotation_and_its_baseline(data, expected, tmp_path):
    (tmp_path / "each").mkdir()
    for donor in range(101, 107):
        own = data[data.obs["donor"] == donor].copy()
        own.obs["state"] = own.obs["state"].cat.set_categories(["well", "ill"])
        own.obs["is_old"] = donor > 104
        own.write_h5ad(f"each/{donor}.h5ad")
    assert sum_file("each").returncode == 0
    assert_same(written_sums(), expected)
    assert pd.read_csv("sums/T/samples.tsv", sep="\t")["is_old"].dtype == bool
    again = debench.analyze("sums/T/counts.tsv", "sums/T/samples.tsv", "~ state")
    found = debench.analyze(data, "~ state", sample_column="donor", type_column="type")
    assert list(again["log2fc"]) == list(found["log2fc"][found["cell_type"] == "T"])


def write_tenx(data, is_old):
    genes = data[:, :38] if is_old else data
    names = np.array(genes.var_names, "S")
    with h5py.File("cells.h5", "w") as file:
        group = file.create_group("GRCh38" if is_old else "matrix")
        group["barcodes"] = np.array(data.obs_names, "S")
        group["data"], group["shape"] = genes.X.data.astype("i4"), genes.shape[::-1]
        group["indices"], group["indptr"] = genes.X.indices.astype("i8"), genes.X.indptr
        group["genes" if is_old else "features/id"] = np.char.add(b"E", names)
        group["gene_names" if is_old else "features/name"] = names
        if not is_old:
            group["features/feature_type"] = np.array(genes.var["feature_types"], "S")
    data.obs.to_csv("cells.csv")


@pytest.mark.parametrize("is_old", [False, True])
def test_sums_of_a_10x_file(data, expected, is_old):
    write_tenx(data, is_old)
    assert sum_file("cells.h5", "--cells", "cells.csv").returncode == 0
    assert_same(written_sums(), expected)


@pytest.mark.parametrize(
    "part, place, value, cause",
    [("shape", 1, 10**12, "sizes"), ("indptr", 9, 2**40, "rise"), ("indices", 3, 2**32, "outside")],
)
def test_false_sizes_are_refused(data, part, place, value, cause):
    write_tenx(data, False)
    with h5py.File("cells.h5", "r+") as file:
        values = file["matrix"].pop(part)[:].astype("i8")
        values[place] = value
        file["matrix"][part] = values
    done = sum_file("cells.h5", "--cells", "cells.csv")
    assert done.returncode == 2 and cause in done.stderr


def test_a_file_that_is_cut_short_or_has_only_logs_is_refused(data, tmp_path):
    logs = with_logs(data, None)
    with pytest.raises(debench.BadInputError, match="no raw counts"):
        debench.pseudobulk(logs, "donor")
    logs.write_h5ad("cells.h5ad")
    assert "no raw counts" in sum_file("cells.h5ad").stderr
    path = tmp_path / "cells.h5ad"
    path.write_bytes(path.read_bytes()[:-1000])
    assert sum_file(path).stderr.count("\n") == 1 and "cut short" in sum_file(path).stderr


@pytest.mark.parametrize("method", [None, "nebula", "cell-wilcoxon"])
def test_an_analysis_is_the_programs(data, method):
    found = debench.analyze(data, "~ state", method=method, sample_column="donor",
                            type_column="type")
    assert [own["cell_type"] for own in found.attrs["cell_types"]] == ["B", "T"]
    data.write_h5ad("cells.h5ad")
    sum_file("cells.h5ad")
    words = "--design", "~ state", "--method", method or "sturdy-voom", "--output", "genes.tsv"
    subprocess.run([PROGRAM, "analyze", "cells.h5ad", *COLUMNS, *words], check=True)
    written = pd.read_csv("genes.tsv", sep="\t", index_col=0)
    assert written["log2fc"].notna().all()
    pd.testing.assert_frame_equal(found, written, check_dtype=False, rtol=1e-8)


def test_cells_with_no_sample_column_are_not_taken_for_samples():
    many = anndata.AnnData(sparse.eye(2000, 50, format="csr", dtype="f"))
    many.obs["group"] = ["a", "b"] * 1000
    with pytest.raises(debench.BadInputError, match="need sample_column"):
        debench.analyze(many)


TWO_TYPES = {
    "simulator": "cells", "genes": 100, "mean": 2, "types": {"B": 1, "T": 2}, "de_genes": 10,
    "cells_per_sample": 60, "cells_sd": 0, "group_sizes": [4, 4],
}


def genes_of(scenario, methods):
    experiment = {"replicates": 1, "scenarios": scenario, "methods": methods}
    results = debench.run(experiment, no_report=True)
    return debench.query(results, "SELECT * FROM gene_results ORDER BY method, cell_type, gene")


def test_a_function_gets_the_cells_that_anothers_counts_are_the_sums_of():
    def of_cells(counts, cells, genes, group, design):
        assert (counts.sum(axis=0).A1 == cells["total"]).all()
        assert (design.iloc[:, 1] == (group == "B")).all()
        return pd.DataFrame({"score": counts @ (group == "B").to_numpy(float)}, genes)[::-1]

    def of_sums(counts, group, cells=1):
        return pd.DataFrame({"score": counts.loc[:, group == "B"].sum(axis=1)})

    scores = genes_of(TWO_TYPES, [of_cells, of_sums])["score"]
    assert len(scores) == 400 and scores.min() > 0 and list(scores[:200]) == list(scores[200:])


def test_simulated_cells_give_the_same_results_from_a_function_and_from_memory():
    drawn = debench.simulate(TWO_TYPES)
    held = anndata.AnnData(drawn.counts.T, drawn.cells, pd.DataFrame(index=drawn.genes), dtype="i")
    own = genes_of(TWO_TYPES, "nebula")[["cell_type", "gene", "de", "pvalue"]]
    for answer in drawn, {"counts": held, "truth": drawn.truth}:
        found = genes_of({"simulator": lambda: answer, "name": "own"}, "nebula")
        pd.testing.assert_frame_equal(found[own.columns], own)
    table = {"counts": held, "sample_column": "sample", "type_column": "cell_type"}
    assert np.allclose(genes_of({"simulator": "table", **table}, "nebula")["pvalue"], own["pvalue"])


def test_the_manuals_lines_show_that_a_test_on_cells_exceeds_its_fdr(root, session):
    code = (root / "docs" / "cell-experiments.md").read_text().split("```python")[1].split("```")[0]
    last = "print(*results.query('metric == \"efdr\" and threshold == 0.05')['mean'])"
    mine, _, sums = map(float, session(code + last).stdout.splitlines()[-1].split())
    assert mine > 0.5 and sums < 0.15
