"""What an AnnData holds beside its counts is honoured or refused."""

import anndata
import numpy as np
import pandas as pd
import pytest

import debench

RNG = np.random.default_rng(1)
SHEET = pd.DataFrame({"group": list("aaaabbbb")}, index=[f"s{i}" for i in range(8)])
GENES = pd.DataFrame(index=[f"g{i}" for i in range(300)])
# The first 20 genes keep their abundance, but are thrice as long in the second group.
LENGTHS = RNG.uniform(500, 3000, 300) * RNG.uniform(0.9, 1.1, (8, 300))
LENGTHS[4:, :20] *= 3
READS = RNG.gamma(100, LENGTHS * RNG.uniform(0.1, 1, 300) * np.arange(4, 12)[:, None] / 400)
ABUNDANCE = 1e6 * READS / LENGTHS / (READS / LENGTHS).sum(axis=1, keepdims=True)
SCALED = ABUNDANCE * LENGTHS.mean(axis=0)
SCALED *= (READS.sum(axis=1) / SCALED.sum(axis=1))[:, None]
IMPORTED = {"length": LENGTHS, "abundance": ABUNDANCE}


def held(values, **parts):
    data = anndata.AnnData(obs=SHEET.copy(), var=GENES.copy(), **parts)
    data.X = values
    return data


def frame(values):
    return pd.DataFrame(values.T, GENES.index, SHEET.index)


def pvalues(*arguments, **options):
    return debench.analyze(*arguments, **options)["pvalue"].to_numpy()


@pytest.mark.parametrize("values, parts", [
    (READS, {"obsm": IMPORTED, "uns": {"counts_from_abundance": None}}),
    (READS, {"obsm": {"length": LENGTHS}}),
    (READS, {"obsm": {"length": frame(LENGTHS)[::-1].T}}),
    (READS, {"layers": IMPORTED, "uns": {"countsFromAbundance": "no"}}),
    (SCALED, {"obsm": {"length": LENGTHS}, "uns": {"counts_from_abundance": "length_scaled_tpm"}}),
    (SCALED, {"obsm": IMPORTED}),
])
def test_counts_are_scaled_by_length_once(values, parts):
    found = pvalues(held(values, **parts))
    np.testing.assert_allclose(found, pvalues(frame(SCALED), SHEET), rtol=1e-6)
    assert np.median(found[:20]) > 0.05


def test_lengths_may_be_ignored():
    found = pvalues(held(READS, obsm=IMPORTED), ignore_lengths=True)
    np.testing.assert_array_equal(found, pvalues(frame(READS), SHEET))
    assert found[:20].max() < 1e-6


@pytest.mark.parametrize("genes", [slice(100), slice(None, None, -1)])
def test_lengths_that_were_left_behind_are_refused(genes):
    data = held(READS, obsm=IMPORTED)[:, genes]
    with pytest.raises(debench.BadInputError, match="does not fit these counts"):
        debench.analyze(data)
    assert len(debench.analyze(data, ignore_lengths=True)) == data.n_vars


def test_lengths_do_not_vouch_for_normalised_values():
    with pytest.raises(debench.BadInputError, match="normalize_total"):
        debench.analyze(held(1e4 * READS / READS.sum(axis=1, keepdims=True), obsm=IMPORTED))


def test_an_experiment_gets_the_length_scaled_counts():
    scenario = {"simulator": "table", "counts": held(READS, obsm=IMPORTED)}
    np.testing.assert_array_equal(debench.simulate(scenario).counts, SCALED.T.round())
    scenario["ignore_lengths"] = True
    np.testing.assert_allclose(debench.simulate(scenario).counts, READS.T)


def test_size_factors_are_used_unless_another_normalization_is_chosen():
    def change(data, **options):
        return debench.analyze(data, method="deseq2", **options)["log2fc"][20:].mean()

    depths = np.arange(4, 12) * np.repeat([1, 4], 4)
    data = held(READS.round())
    plain = change(data)
    data.obs["size_factors"] = depths
    assert change(data, design="~ group") == pytest.approx(-2, abs=0.05)
    assert change(data, design="~ group", options={"normalization": "rle"}) == plain

    factors = {"normalization_factors": LENGTHS * depths[:, None]}
    assert change(held(READS, obsm=IMPORTED, layers=factors)) == pytest.approx(-2, abs=0.05)
    with pytest.raises(debench.BadInputError, match="factor for each count"):
        debench.analyze(held(READS.round(), layers=factors))


@pytest.mark.parametrize("layer, method", [("scaled", "voom"), ("logs", "limma")])
def test_a_normalised_layer_is_not_normalised_again(layer, method):
    scaled = READS.round() / np.arange(4, 12)[:, None] * 8
    data = held(READS.round(), layers={"scaled": scaled, "logs": np.log2(1 + scaled)})
    data.obs["size_factors"] = np.arange(4, 12) / 8
    np.testing.assert_array_equal(pvalues(data, "~ group", method=method, layer=layer),
                                  pvalues(frame(data.layers[layer]), SHEET, method=method))


@pytest.mark.parametrize("layer, uns", [("X", {"log1p": {}}), ("vst_counts", {})])
def test_logs_are_not_scaled_by_length(layer, uns):
    logs = np.log2(1 + SCALED)
    data = held(logs, layers={"length": LENGTHS, "vst_counts": logs}, uns=uns)
    np.testing.assert_array_equal(pvalues(data, method="limma", layer=layer),
                                  pvalues(frame(logs), SHEET, method="limma"))


def test_size_factors_that_are_all_missing_are_none():
    data = held(READS.round())
    data.obs["size_factors"] = np.nan
    np.testing.assert_array_equal(pvalues(data, "~ group"), pvalues(frame(READS.round()), SHEET))


def test_an_empty_sample_that_the_sheet_leaves_out_spoils_no_others_factor():
    data = held(READS.round() * np.arange(8)[:, None])
    data.obs["size_factors"] = np.arange(8)
    np.testing.assert_allclose(pvalues(data, SHEET[1:]), pvalues(data[1:], SHEET[1:]))


def test_raw():
    data = held(READS.round())
    data.raw = data
    data = data[1:, :10].copy()
    data.X = np.log1p(data.X)
    expected = pvalues(frame(READS.round()), SHEET[1:])
    np.testing.assert_array_equal(pvalues(data.raw), expected)
    data.write_h5ad("study.h5ad")
    np.testing.assert_array_equal(pvalues(anndata.read_h5ad("study.h5ad", "r").raw), expected)
    data.raw = data
    with pytest.raises(debench.BadInputError, match="log1p"):
        debench.analyze(data.raw)
