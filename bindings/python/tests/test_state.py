"""A worker must answer as the session would."""

import decimal
import importlib
import locale
import logging
import sys
import textwrap
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import debench

SCENARIO = {"simulator": "gamma-poisson", "genes": 20, "de_genes": 4, "group_sizes": [3, 3]}
SOURCE = """
    import functools, os, tempfile, threading
    import numpy as np

    LEVEL, TABLE, CALLS, HANDLE = 0.5, {"level": 0.5}, [], None
    LOCK = threading.Lock()

    class Model:
        level = 0.5

        def __call__(self, counts):
            return np.full(len(counts), self.level)

    def helper(level=0.5):
        return level

    def by_value(counts):
        with LOCK:
            return np.full(len(counts), LEVEL)

    def by_table(counts):
        return np.full(len(counts), TABLE["level"])

    def by_helper(counts):
        return np.full(len(counts), helper())

    def by_calls(counts):
        CALLS.append(1)
        return np.full(len(counts), 1 / len(CALLS))

    GUARDED = {"lock": LOCK, "uses": 0}

    @functools.singledispatch
    def halved(value):
        return value / 2

    def by_machinery(counts):
        GUARDED["uses"] += 1
        return np.full(len(counts), halved(LEVEL))

    def by_handle(counts):
        return np.full(len(counts), 0.25 if HANDLE else 0.5)

    FOLDER, FILE = tempfile.TemporaryDirectory(), tempfile.NamedTemporaryFile()
    PATH = os.path.join(tempfile.mkdtemp(), "counts.tsv")
    FIXED = DATA = os.path.join(tempfile.gettempdir(), "first.tsv")

    def paths():
        return FOLDER.name, FILE.name, PATH, FIXED, DATA

    def steady(counts):
        Model.level, os.environ.get("MY_MODE")
        return np.full(len(counts), 0.5)
"""


def imported(folder, monkeypatch):
    (folder / "mine.py").write_text(textwrap.dedent(SOURCE))
    monkeypatch.syspath_prepend(folder)
    yield importlib.import_module("mine")
    module = sys.modules.pop("mine")
    module.FILE.close()
    module.FOLDER.cleanup()


@pytest.fixture
def mine(tmp_path, monkeypatch):
    yield from imported(tmp_path, monkeypatch)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    monkeypatch.setattr(debench._fingerprint, "INSTALLED",
                        (*debench._fingerprint.INSTALLED, str(tmp_path)))
    yield from imported(tmp_path, monkeypatch)


def answers(method, replicates=1, **arguments):
    experiment = {"replicates": replicates, "keep_replicates": replicates, "scenarios": SCENARIO,
                  "methods": method}
    results = debench.run(experiment, threads=1, no_report=True, **arguments)
    return set(debench.query(results, "gene_results")["pvalue"])


def importing_within(counts):
    from mine import by_value
    return by_value(counts)


def given_a_module(counts, backend):
    return backend.by_value(counts)


@pytest.mark.parametrize("change, method", [
    ("mine.LEVEL = 0.25", "mine.by_value"),
    ("mine.LEVEL = 0.25", "lambda counts: mine.by_value(counts)"),
    ("mine.LEVEL = 0.25", "lambda counts: [getattr(mine, 'LEVEL')] * 20"),
    ("mine.LEVEL = 0.25", "importing_within"),
    ("mine.LEVEL = 0.25", "{'name': given_a_module, 'backend': mine}"),
    ("mine.LEVEL = 0.25", "{'name': given_a_module, 'sweep': {'backend': [mine]}}"),
    ("mine.NEW = 0.25", "lambda counts: [mine.NEW] * 20"),
    ("mine.TABLE['level'] = 0.25", "mine.by_table"),
    ("mine.Model.level = 0.25", "mine.Model()"),
    ("mine.helper = lambda: 0.25", "mine.by_helper"),
    ("mine.helper.__defaults__ = (0.25,)", "mine.by_helper"),
])
def test_what_the_session_assigned_reaches_a_worker(change, method, mine):
    scope = {**globals(), "__name__": "__main__", "mine": mine}
    exec(change, scope)
    assert answers(eval(method, scope)) == {0.25}


def test_an_installed_package_keeps_its_settings(installed):
    installed.LEVEL, installed.Model.level = 0.25, 0.125
    assert answers([installed.by_value, installed.Model()]) == {0.25, 0.125}


def test_the_code_is_the_sessions_even_if_its_file_was_edited(mine):
    Path("mine.py").write_text(textwrap.dedent(SOURCE).replace("return level", "return 0.25"))
    assert answers(mine.by_helper) == {0.5}


def test_a_module_is_fresh_for_each_dataset(mine):
    assert answers(mine.by_calls, 3) == {1}


def test_a_change_that_cannot_be_sent_is_refused(mine):
    mine.HANDLE = mine.LOCK
    with pytest.raises(debench.FailedError, match="changed mine.HANDLE"):
        answers(mine.by_handle)


def test_what_cannot_be_sent_is_no_bar_while_it_is_as_imported(mine):
    mine.LEVEL = mine.halved(0.5)
    assert answers(mine.by_machinery, 3) == {0.125}


def test_each_worker_keeps_the_temporary_files_of_its_own_import(mine):
    mine.DATA = mine.DATA.replace("first", "second")
    paths = mine.paths()
    shared = answers(lambda counts: [sum(map(str.__eq__, mine.paths(), paths)) / 5] * 20, 2)
    assert shared == {0.2}
    mine.PATH = "chosen.tsv"
    assert answers(lambda counts: [float(mine.PATH == "chosen.tsv")] * 20) == {1}


def test_settings_reach_a_worker():
    def state():
        try:
            warnings.warn("slow", UserWarning)
        except UserWarning:
            return (np.geterr()["divide"], pd.get_option("compute.use_numexpr"),
                    decimal.getcontext().prec, locale.setlocale(locale.LC_COLLATE))

    before = locale.setlocale(locale.LC_COLLATE)
    with np.errstate(divide="raise"), pd.option_context("compute.use_numexpr", False), \
            decimal.localcontext(decimal.Context(5)), warnings.catch_warnings():
        warnings.filterwarnings("error", "slow")
        wanted = "raise", False, 5, locale.setlocale(locale.LC_COLLATE, "C.UTF-8")
        try:
            assert answers(lambda counts: [float(state() == wanted)] * 20) == {1}
        finally:
            locale.setlocale(locale.LC_COLLATE, before)


def test_stored_answers_last_until_state_that_may_matter_changes(mine, monkeypatch, caplog):
    # No answer changes, so only the fingerprint can tell.
    def is_computed():
        caplog.clear()
        with caplog.at_level(logging.INFO, "debench"):
            answers(mine.steady, out="out")
        return "computed 1 of 1" in caplog.text

    assert is_computed()
    monkeypatch.setenv("UNRELATED", "1")
    mine.LEVEL = 0.25
    assert not is_computed()
    with np.errstate(all="raise"):
        assert is_computed()
    monkeypatch.setenv("MY_MODE", "strict")
    assert is_computed()
    mine.Model.level = 0.25
    assert is_computed()


def test_a_simulator_keeps_its_seeds_under_other_settings():
    def drawn(rng):
        return rng.poisson(50, (40, 4)), list("aabb"), [0] * 40

    expected = debench.simulate({"simulator": drawn}).counts
    with np.errstate(all="ignore"):
        pd.testing.assert_frame_equal(debench.simulate({"simulator": drawn}).counts, expected)
