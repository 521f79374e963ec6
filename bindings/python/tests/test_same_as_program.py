import io
import json
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import debench

METHODS = sorted(set(debench.catalogue()["methods"]["name"]) - {"nebula", "cell-wilcoxon"})
# A run gives these other random numbers than analyze does.
DRAW_AT_RANDOM = {"bayseq", "dss", "permutation", "poissonseq", "samseq"}


def bits(values):
    return [float(value).hex() for value in np.array(values, dtype=float)]


def assert_as_printed(table, printed):
    """The program prints ten digits."""
    expected = pd.read_csv(io.StringIO(printed), sep="\t", index_col=0, dtype=str, na_filter=False)
    assert list(table.index) == list(expected.index)
    assert list(table.columns) == list(expected.columns)
    for name, column in table.items():
        if column.dtype.kind == "O":
            assert list(column.fillna("NA")) == list(expected[name]), name
        else:
            rounded = [float(f"{value:.10g}") for value in column]
            np.testing.assert_array_equal(rounded, expected[name].replace("NA", "nan").map(float))


@pytest.mark.parametrize("method", METHODS)
def test_every_method(method, counts, samples, files, program):
    rule = "total:30"
    if method == "limma":
        counts, rule, files = np.log2(counts + 0.5), "none", ("logs.tsv", files[1])
        counts.to_csv(files[0], sep="\t")
    samples[["group"]].to_csv("groups.tsv", sep="\t")
    samples, files = samples[["group"]], (files[0], "groups.tsv")
    found = debench.analyze(counts, samples, method=method, filter=rule)
    assert found.drop(columns=["mean", "status"]).notna().sum().max() > 200
    flags = ["--samples", files[1], "--method", method, "--filter", rule]
    assert_as_printed(found, program("analyze", files[0], *flags))
    from_files = debench.analyze(*files, method=method, filter=rule)
    pd.testing.assert_frame_equal(found, from_files, check_exact=True)

    # Only the program's store has every bit.
    scenario = {"simulator": "table", "filter": rule, "log_scale": method == "limma"}
    on_files = {**scenario, "counts": str(files[0]), "samples": str(files[1])}
    with open("e.yaml", "w") as file:
        json.dump({"scenarios": [on_files], "methods": [method]}, file)
    program("run", "e.yaml", "--out", "stored", "--no-report")
    sql = "SELECT gene, pvalue, score FROM gene_results"
    with closing(sqlite3.connect("stored/results.sqlite")) as store:
        stored = pd.read_sql(sql, store, index_col="gene")
    assert len(stored) > 200
    if method in DRAW_AT_RANDOM:
        in_memory = {**scenario, "counts": counts, "samples": samples}
        results = debench.run({"scenarios": in_memory, "methods": method})
        found = debench.query(results, sql).set_index("gene")
    for name in "pvalue", "score":
        assert bits(found.loc[stored.index, name]) == bits(stored[name])


def test_options_go_by_name(counts, samples, files, program):
    found = debench.analyze(
        counts, samples, "~ batch + arm + numeric(age)", "deseq2",
        test="arm", baseline={"arm": "low"}, options={"fit": "local"}, filter="total:30",
    )
    assert_as_printed(found, program(
        "analyze", files[0], "--samples", files[1], "--design", "~ batch + arm + numeric(age)",
        "--method", "deseq2", "--test", "arm", "--baseline", "arm=low", "--option", "fit=local",
        "--filter", "total:30",
    ))


def test_fit(counts, files, program):
    found = debench.fit(counts, options={"normalization": "none"})
    assert_as_printed(found, program("fit", files[0], "--option", "normalization=none"))


def test_normalize(counts, files, program):
    found = debench.normalize(counts, method="rle", filter="total:30")
    assert_as_printed(found, program("normalize", files[0], "--method=rle", "--filter=total:30"))


def test_normalize_with_an_annotation(counts, files, program):
    rng = np.random.default_rng(1)
    genes = pd.DataFrame(
        {"length": rng.integers(500, 5000, 400), "gc": rng.uniform(0.3, 0.7, 400)}, counts.index
    )
    genes.to_csv("genes.tsv", sep="\t")
    found = debench.normalize(counts, method="cqn", genes=genes)
    assert_as_printed(found, program("normalize", files[0], "--method=cqn", "--genes=genes.tsv"))


def test_enrich(counts, samples, program):
    results = debench.analyze(counts, samples, "~ group")
    results.to_csv("de.tsv", sep="\t", na_rep="NA")
    sets = {"top": list(results["log2fc"].nlargest(20).index), "some": list(counts.index[::9])}
    with open("sets.gmt", "w") as file:
        file.writelines("\t".join([name, "", *genes]) + "\n" for name, genes in sets.items())
    ranks = {"min_size": 3, "test": "mean-rank"}
    found = debench.enrich(results, sets, **ranks)
    assert found.loc["top", "pvalue"] < 1e-9
    printed = program("enrich", "de.tsv", "--sets", "sets.gmt", "--min-size", 3, "--test=mean-rank")
    assert_as_printed(found, printed)
    pd.testing.assert_frame_equal(debench.enrich("de.tsv", "sets.gmt", **ranks), found)
    pairs = pd.Series(sets).explode().reset_index()
    pd.testing.assert_frame_equal(debench.enrich(results, pairs, **ranks), found)

    other = {name: [f"other-{gene}" for gene in genes] for name, genes in sets.items()}
    names = pd.DataFrame({"ours": counts.index, "theirs": "other-" + counts.index})
    mapped = debench.enrich(results, other, map=names, from_="ours", to="theirs", **ranks)
    assert list(mapped["pvalue"]) == list(found["pvalue"])

    counts.to_csv("counts.tsv", sep="\t")
    samples.to_csv("samples.tsv", sep="\t")
    printed = program("enrich", "counts.tsv", "--samples", "samples.tsv", "--sets", "sets.gmt",
                      "--design", "~ group")
    assert_as_printed(debench.enrich(counts, sets, samples=samples, design="~ group"), printed)


def test_simulate(program):
    name = "nb/group_sizes=5x5"
    program("simulate", "quickstart", "--scenario", name, "--replicate", 3, "--out", "theirs")
    dataset = debench.simulate("quickstart", name, 3, out="ours")
    for part, table in dataset._asdict().items():
        written = pd.read_csv(f"theirs/{part}.tsv", sep="\t", index_col=0)
        expected = written[table.columns].astype(table.dtypes.to_dict())
        pd.testing.assert_frame_equal(table, expected)
    with open("ours/counts.tsv") as ours, open("theirs/counts.tsv") as theirs:
        assert ours.read() == theirs.read()


def test_a_simulated_sheet_keeps_its_baseline(files):
    scenario = {"simulator": "table", "counts": files[0], "samples": files[1]}
    samples = debench.simulate({**scenario, "baseline": {"group": "b"}}).samples
    assert list(samples["group"].cat.categories) == ["b", "a"]
    assert samples["age"].iloc[0] == 31


def test_version(program):
    assert debench.__version__ in program("--version").split()


def test_a_fault_in_the_study_is_a_warning(counts, samples):
    confounded = samples.assign(lane=pd.factorize(samples["group"])[0])
    with pytest.warns(debench.CheckWarning, match="lane coincides with group") as caught:
        debench.analyze(counts, confounded, "~ group")
    assert caught[0].filename == __file__
