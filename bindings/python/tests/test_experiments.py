import html
import json
import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import debench
from debench.testing import assert_calibrated, assert_checks_pass

SCENARIO = {"simulator": "gamma-poisson", "genes": 300, "de_genes": 60, "group_sizes": [4, 4]}
STUDY = {"replicates": 4, "scenarios": [SCENARIO], "methods": ["voom", "edger-lrt"]}


def with_check(**limit):
    return {**STUDY, "checks": {"method": "voom", "metric": "auc", **limit}}


def test_a_dict_and_a_file_give_the_programs_metrics(program):
    Path("e.yaml").write_text(json.dumps({**STUDY, "replicates": 2}))
    program("run", "e.yaml", "--out", "theirs", "--set", "replicates=4", "--no-report")
    expected = debench.query("theirs")
    assert len(expected) > 20
    from_file = debench.run(Path("e.yaml"), set={"replicates": np.int64(4)})
    for found in debench.run(STUDY), from_file:
        pd.testing.assert_frame_equal(found, expected, check_exact=True)


def text_of_page(path):
    return html.unescape(re.sub("<[^>]*>", "", Path(path).read_text()))


def test_the_finding_is_the_terminals_and_the_pages(program):
    results = debench.run(STUDY)
    found = debench.finding(results)
    assert "edger-lrt" in found
    Path("e.yaml").write_text(json.dumps(STUDY))
    assert found in program("run", "e.yaml", "--out", "theirs", "--no-report")
    assert found in text_of_page(debench.report(results, browse=False))


def test_the_checks_are_those_told_and_those_of_the_page(program, counts, samples, files, caplog):
    assert "checks" not in debench.analyze(counts, samples, "~ group").attrs
    with caplog.at_level(logging.INFO, "debench"):
        checks = debench.analyze(counts, samples, "~ group", checks=True).attrs["checks"]
    program("analyze", files[0], "--samples", files[1], "--design", "~ group", "--report", "p.html")
    assert len(checks) == 6
    for check in checks:
        assert check["text"] in caplog.text and check["text"] in text_of_page("p.html")


def test_tables_in_a_dict_are_as_their_files(counts, samples, files):
    scenario = {"simulator": "resample", "group_sizes": (3, 3), "within": {"group": "a"}}
    counts.to_csv("here.tsv", sep="\t")
    expected = debench.simulate({**scenario, "counts": "here.tsv", "samples": files[1]})
    for table in counts, files[0]:
        found = debench.simulate({**scenario, "counts": table, "samples": samples})
        pd.testing.assert_frame_equal(found.counts, expected.counts)
    assert not list(Path("tmp").iterdir())


def test_a_folder_of_experiments():
    Path("both").mkdir()
    for name in "one", "two":
        Path("both", f"{name}.yaml").write_text(json.dumps(STUDY))
    results = debench.run("both")
    assert set(results["experiment"]) == {"one", "two"}
    assert "\ntwo: " in debench.finding(results)
    assert "one/report.html" in debench.report(results, browse=False).read_text()


def test_shards_merge_and_export():
    parts = [debench.run(STUDY, f"part{i}", shard=f"{i}/2") for i in (1, 2)]
    merged = debench.merge_results(parts, "merged", no_report=True)
    pd.testing.assert_frame_equal(merged, debench.run(STUDY), check_exact=True)
    debench.export_results(merged, "tsv", "tables")
    assert len(pd.read_csv("tables/metric_summary.tsv", sep="\t")) == len(merged)


def test_the_report_opens_and_outlasts_the_session(session):
    Path("browser").write_text('#!/bin/sh\necho "$1" >opened\n')
    Path("browser").chmod(0o755)
    code = f"import debench; debench.run({STUDY}); print(debench.report(debench.run({STUDY})))"
    page = Path(session(code, BROWSER="./browser").stdout.strip())
    assert Path("opened").read_text().strip() == page.as_uri()
    assert "edger-lrt" in page.read_text()
    assert list(Path("tmp").iterdir()) == [page.parent.relative_to(Path.cwd())]


def test_a_message_names_no_temporary_file(counts):
    with pytest.raises(debench.BadInputError, match="^[^/]*'gene'[^/]*genes"):
        debench.run({**STUDY, "scenarios": {**SCENARIO, "gene": 1}})
    with pytest.raises(debench.BadInputError, match="^<counts>: [^/]*negative"):
        debench.simulate({"simulator": "resample", "counts": -counts})


def test_check_gives_verdicts_and_warns():
    assert list(debench.check(with_check(at_least=0.1))["verdict"]) == ["pass"]
    with pytest.warns(debench.CheckWarning, match="1 of 1 checks failed"):
        assert list(debench.check(with_check(at_most=0.1))["verdict"]) == ["fail"]


def test_check_against_a_baseline():
    verdicts = debench.check(STUDY, baseline=debench.run(STUDY))
    assert set(verdicts["against"]) == {"baseline"}
    assert set(verdicts["verdict"]) == {"pass"}


def test_an_inconclusive_check_is_no_pass():
    mean = assert_checks_pass(with_check(at_least=0.1))["mean"][0]
    with pytest.raises(AssertionError, match="inconclusive: voom on gamma-poisson has auc"):
        assert_checks_pass(with_check(at_least=mean))


def test_assert_calibrated():
    def eager(counts, rng):
        return rng.uniform(size=len(counts)) ** 3

    assert set(assert_calibrated("voom")["metric"]) == {"efdr", "type1"}
    with pytest.raises(AssertionError, match=r"fail: eager on .* has type1 at 0.05 = 0\.3[5-8]"):
        assert_calibrated(eager, SCENARIO, replicates=10)
    with pytest.raises(AssertionError, match="fail: edger-lrt on 3 v 3 has efdr"):
        assert_calibrated("edger-lrt")
    with pytest.raises(AssertionError, match="lambda finds almost none"):
        assert_calibrated(lambda counts: np.ones(len(counts)), SCENARIO)


def test_a_search_of_functions_finds_the_fault_and_keeps_their_source():
    def shifted(rng, shift, size):
        means = np.full((100, 8), 100.0)
        means[:30, 4:] *= 3 if shift > 0.45 else 1
        return rng.poisson(means * size[0]), ["a"] * 4 + ["b"] * 4, np.zeros(100, bool)

    def welch(first, second):
        from scipy import stats
        return stats.ttest_ind(first, second, axis=1).pvalue

    def mine(counts, group):
        return welch(counts.loc[:, group == "a"], counts.loc[:, group == "b"])

    vary = {"shift": {"from": 0, "to": 1, "step": 0.25}, "size": [(1, 1), (2, 1)]}
    space = {
        "replicates": 2, "search": {"datasets": 40}, "methods": mine,
        "scenarios": {"simulator": shifted, "vary": vary},
        "checks": {"metric": "small", "at_most": 0.1},
        "metrics": {"name": "small", "query": "SELECT avg(pvalue < 0.05) FROM genes"},
    }
    with pytest.warns(debench.CheckWarning, match="1 failure was found"):
        failures = debench.search(space, "out")
    assert list(failures["scenario"]) == ["shifted/shift=0.5"]
    assert "when shift is 0.5" in debench.finding(failures)
    sources = debench.query(failures, "function_sources").set_index("name")["source_code"]
    assert sources["mine"].startswith("def mine(") and "def welch(" in sources["mine"]
    assert sources["shifted"].startswith("def shifted(")
    version = debench.query(failures, "program_log")["version"][0]
    assert f"scipy {pytest.importorskip('scipy').__version__}" in version


def test_the_manuals_examples_run(root, session):
    manual = (root / "docs" / "python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) >= 4
    code = "\n".join([*examples, "test_calibration()"])
    assert "my_test" in session(code, BROWSER="true").stdout


def test_a_deleted_experiment_gives_no_rows(tmp_path: Path) -> None:
    folder = tmp_path / "set"
    folder.mkdir()
    for name in "a", "b":
        (folder / f"{name}.yaml").write_text(
            "{replicates: 2, methods: voom, scenarios: [{simulator: gamma-poisson, genes: 50}]}"
        )
    assert set(debench.run(folder, tmp_path / "out", no_report=True)["experiment"]) == {"a", "b"}
    (folder / "b.yaml").unlink()
    assert set(debench.run(folder, tmp_path / "out", no_report=True)["experiment"]) == {"a"}
