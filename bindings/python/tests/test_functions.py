"""Python functions as methods and simulators."""

import functools
import os
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import debench

SCENARIO = {"simulator": "gamma-poisson", "genes": 50, "de_genes": 10, "group_sizes": [3, 3]}


def run(methods, scenarios=SCENARIO, replicates=1, threads=1, **arguments):
    experiment = {"replicates": replicates, "scenarios": scenarios, "methods": methods}
    return debench.run(experiment, threads=threads, **arguments)


def column(results, name="pvalue"):
    return debench.query(results, "gene_results").pivot(index="gene", columns="method")[name]


def by_total(counts, power=1.0):
    return 1 / (3 + counts.sum(axis=1)) ** power


def test_every_form_of_answer_keeps_every_bit():
    def shuffled(counts):
        table = pd.DataFrame({"pvalue": by_total(counts).to_numpy()})
        return table.sort_values("pvalue")

    def under_any_heading(counts):
        return by_total(counts).sort_values().rename_axis("names").reset_index(name="pvalue")

    found = column(run({
        "column": under_any_heading,
        "by gene": lambda counts: by_total(counts)[::-1].to_dict(),
        "series": lambda counts: by_total(counts)[::-1],
        "array": lambda counts: by_total(counts).to_numpy(),
        "dict": lambda counts: {"gene": counts.index, "pvalue": list(by_total(counts))},
        "shuffled": shuffled,
    }, threads=2))
    expected = by_total(debench.simulate(SCENARIO).counts)
    assert found.shape == (50, 6)
    for _, pvalues in found.items():
        assert pvalues.to_dict() == expected.to_dict()


def test_a_method_gets_what_it_asks_for(counts, samples):
    def keep(table, samples, group, design, tested, formula):
        pd.to_pickle((table, samples, group, design, tested, formula), "seen")
        return by_total(table)

    counts.index = [f"{number:03}" for number in range(400)]
    samples["group"] = pd.Categorical(samples["group"], categories=["b", "a"])
    samples["dose"] = pd.Categorical(["10", "0.5", "2"] * 4, categories=["2", "10", "0.5"])
    model = "~ numeric(age) + group"
    run(keep, {"simulator": "table", "counts": counts, "samples": samples, "design": model})
    table, sheet, group, design, tested, formula = pd.read_pickle("seen")
    pd.testing.assert_frame_equal(table, counts.rename_axis("gene"))
    pd.testing.assert_series_equal(group, samples["group"])
    pd.testing.assert_series_equal(sheet["age"], samples["age"])
    pd.testing.assert_series_equal(sheet["dose"], samples["dose"])
    assert design.iloc[:, tested].squeeze().to_dict() == (group == "a").to_dict()
    assert formula == model


def test_values_reach_a_function_as_they_are():
    def scaled(counts, factor, weights, mode):
        assert mode == "007"
        return np.full(len(counts), weights.sum() * np.prod(factor))

    sweep = {"factor": [0.5, (0.5, 0.25)]}
    entry = {"name": scaled, "weights": np.array([0.25, 0.25]), "mode": "007", "sweep": sweep}
    found = column(run(entry, threads=2)).iloc[0]
    assert found.to_dict() == {"scaled/factor=0.5": 0.25, "scaled/factor=0.5x0.25": 0.0625}


def test_set_reaches_a_function():
    found = column(run({"name": by_total, "power": 1}, set={"methods.by_total.power": 0}))
    assert set(found["by_total"]) == {1}


def test_workers_run_at_once_and_stay():
    def meet(counts):
        Path(f"worker-{os.getpid()}").touch()
        while len(list(Path().glob("worker-*"))) < 2:
            time.sleep(0.01)
        return by_total(counts)

    run({"name": meet, "timeout": 60}, replicates=6, threads=2)
    # A third repeats the first task at the end.
    assert len(list(Path().glob("worker-*"))) == 3


def test_results_depend_on_no_worker():
    calls = []

    def noisy(counts):
        calls.append(1)
        return np.random.uniform(size=len(counts)) / len(calls)

    with ThreadPoolExecutor() as pool:
        one, two = pool.map(lambda threads: run(noisy, replicates=4, threads=threads), [1, 2])
    pd.testing.assert_frame_equal(one, two, check_exact=True)
    assert one.query("metric == 'auc'")["mcse"].item() > 0


def test_a_simulator():
    def shifted(rng, fold):
        group = pd.Categorical(["z"] * 4 + ["a"] * 4, categories=["z", "a"])
        is_de = np.arange(100) < 10
        return rng.poisson(500 * fold ** np.outer(is_de, group == "a")), group, is_de

    scenario = {"simulator": shifted, "sweep": {"fold": [2, 4]}}
    genes = debench.query(run("voom", scenario), "gene_results")
    means = genes.groupby(["scenario", "de"])["log2fc"].mean().unstack()
    assert list(means.index) == ["shifted/fold=2", "shifted/fold=4"]
    np.testing.assert_allclose(means[1] - means[0], [1, 2], atol=0.1)


def test_generators_that_come_with_a_function_are_seeded_for_each_dataset():
    sources = [
        np.random.default_rng(1).random, np.random.RandomState(1).random, random.Random(1).random,
        np.random.random, random.random, stats.uniform.rvs, stats.uniform().rvs,
    ]

    def drawn(counts):
        return np.resize([source() for source in sources], len(counts))

    def draws():
        results = run(drawn, {**SCENARIO, "keep_replicates": 3}, 3, out="out", no_report=True)
        return debench.query(results, "gene_results")["pvalue"]

    first = draws()
    assert first.nunique() == 3 * len(sources)
    sources[0](), np.random.random()
    assert set(draws()) == set(first)


def test_a_failure_names_its_cause_and_spares_the_rest():
    def broken(counts):
        raise ZeroDivisionError("my own slip")

    with pytest.raises(debench.FailedError, match="(?s)broken, on replicate 1.*my own slip") as got:
        run(["voom", broken, lambda counts: [0.5]], threads=2)
    tasks = debench.query(got.value.folder, "task_log").set_index("method")
    assert tasks.loc["voom", "status"] == "ok"
    assert "1 values for 50 genes" in tasks.loc["lambda", "message"]
    assert not tasks["message"].str.contains("replay").any()


@pytest.mark.parametrize("method, cause", [
    (lambda: 1, "needs an argument for the counts"),
    (lambda counts, groups: 1, "'groups' of lambda has no value.*group,"),
    (functools.partial(by_total, power=threading.Lock()), "cannot be sent to a worker"),
])
def test_refusals(method, cause):
    with pytest.raises(debench.BadInputError, match=cause):
        run(method)


def test_cloudpickle_is_named_if_it_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "cloudpickle", None)
    with pytest.raises(debench.Error, match="pip install cloudpickle"):
        run(by_total)


def test_a_session_resumes_until_something_that_the_function_uses_changes(session):
    code = """
        import dataclasses, enum, functools, os, re
        import numpy as np
        import debench, helpers

        class Side(enum.Enum):
            UP = 1

        @dataclasses.dataclass
        class Settings:
            floor: float
            side: Side = Side.UP

        SETTINGS, WORDS = Settings(float(os.environ["FLOOR"])), {"a", "b", "c", re.compile("d")}

        def mine(counts):
            return helpers.clipped(1 / (1 + counts.sum(axis=1)), SETTINGS.floor) / len(WORDS)

        def drawn(rng):
            return {"counts": rng.poisson(50, (40, 4)), "samples": list("aabb"), "truth": [0] * 40}

        debench.run({"replicates": 3, "scenarios": drawn, "methods": mine}, "out",
                    threads=1, no_report=True)
    """

    def computed(floor, ceiling, blank_lines):
        Path("helpers.py").write_text(f"def clipped(p, floor): return p.clip(floor, {ceiling})")
        done = session("\n" * blank_lines + code, FLOOR=floor, PYTHONHASHSEED=str(blank_lines))
        return done.stderr

    # No answer changes, so only the fingerprint can tell.
    assert "computed 3 of 3" in computed("0", 1, 1)
    assert "computed 0 of 3" in computed("0", 1, 2)
    assert "computed 3 of 3" in computed("1e-9", 1, 3)
    assert "computed 3 of 3" in computed("1e-9", 0.9, 4)
