"""However gene sets are held, they give the same."""

import logging
from functools import partial

import numpy as np
import pandas as pd
import pytest

import debench

enrich = partial(debench.enrich, test="mean-rank")
GENES = pd.DataFrame({"score": np.arange(40.0), "log2fc": 1}, [f"g{i}" for i in range(40)])
SETS = {"high": list(GENES.index[-8:]), "spread": list(GENES.index[::5])}


def same(found):
    pd.testing.assert_frame_equal(found, enrich(GENES, SETS))


def test_sets_and_maps_may_hold_lists():
    same(enrich(GENES, pd.Series(SETS)))
    same(enrich(GENES, pd.Series(SETS).reset_index()))
    symbols = pd.DataFrame({"symbol": [[f"{g}-old", f"{g}-new"] for g in GENES.index]}, GENES.index)
    renamed = {name: [f"{gene}-new" for gene in genes] for name, genes in SETS.items()}
    same(enrich(GENES, renamed, map=symbols))


def test_what_is_missing_is_left_out_with_a_word(caplog):
    rows = [(name, gene) for name, genes in SETS.items() for gene in [*genes, None, np.nan, pd.NA]]
    with caplog.at_level(logging.INFO, "debench"):
        same(enrich(GENES, pd.DataFrame([*rows, (None, "g1")])))
    assert "are missing: 6" in caplog.text and "no set: 1" in caplog.text


@pytest.mark.parametrize("name", ["#1", '"quoted"', "NA", "two words"])
def test_a_set_keeps_any_name(name):
    found = enrich(GENES, {name: SETS["high"], "spread": SETS["spread"]})
    same(found.rename({name: "high"}))


def test_a_file_keeps_a_set_that_looks_like_a_comment(tmp_path):
    (tmp_path / "sets.gmt").write_text("\t".join(["#1", "", *SETS["high"]]))
    assert list(enrich(GENES, "sets.gmt").index) == ["#1"]


@pytest.mark.parametrize("sets", [
    {"a\tb": SETS["high"]}, {"a": ["g1\ng2"]}, {None: SETS["high"]}, {"a": GENES["score"] > 30},
])
def test_refusals(sets):
    with pytest.raises(debench.BadInputError, match="tab or a line end|needs a name|list of genes"):
        enrich(GENES, sets)
