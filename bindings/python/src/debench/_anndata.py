"""An AnnData's counts, and what it holds beside them. Each part is honoured or refused."""

from typing import Any, NamedTuple, Protocol, TypeAlias, TypeGuard

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._errors import BadInputError
from ._terminal import tell

Matrix: TypeAlias = npt.NDArray[Any]

# As PyDESeq2, DESeq2 and pytximport call them.
LENGTHS = "avg_tx_length", "avgTxLength", "length"
NORMALIZED = "normed_counts", "vst_counts", "abundance"


class AnnData(Protocol):
    """What anndata's class and its `raw` share. The package need not be installed."""

    @property
    def X(self) -> Any: ...
    @property
    def var_names(self) -> Any: ...


class Depths(NamedTuple):
    lengths: Matrix | None = None  # with genes in rows
    library_sizes: Matrix | None = None  # after the AnnData's own normalization


def is_anndata(value: object) -> TypeGuard[AnnData]:
    return not isinstance(value, pd.DataFrame) and hasattr(value, "var_names")


def dense(matrix: Any) -> Matrix:
    if hasattr(matrix, "to_memory"):
        matrix = matrix.to_memory()
    return np.asarray(matrix.toarray() if hasattr(matrix, "toarray") else matrix)


def counts_in(data: Any, layer: str | None) -> tuple[Matrix, str]:
    # Later versions of anndata list X among the layers, as None.
    layers = [name for name in getattr(data, "layers", ()) if name is not None]
    if layer is None:
        layer = "counts" if "counts" in layers else "X"
        if layers:
            tell(f"the counts are taken from {'X' if layer == 'X' else 'the layer counts'}")
    if layer != "X" and layer not in layers:
        choices = ", ".join(["X", *layers])
        raise BadInputError(f"there is no layer '{layer}'; the choices are {choices}")
    matrix = data.X if layer == "X" else data.layers[layer]
    if matrix is None:
        raise BadInputError("the AnnData has no X; name the layer that has the counts")
    return dense(matrix).T, layer


def matrix_in(data: Any, whole: Any, *names: str) -> Matrix | None:
    """Gives the first of these layers with genes in rows. pytximport keeps them in obsm instead."""
    for name in names:
        if name in getattr(data, "layers", ()):
            return dense(data.layers[name]).T.astype(float)
        if name in whole.obsm:
            matrix = whole.obsm[name]
            if isinstance(matrix, pd.DataFrame) and data.var_names.isin(matrix.columns).all():
                matrix = matrix[data.var_names]
            if matrix.shape != data.shape:
                raise not_of_these_genes(name)
            return dense(matrix).T.astype(float)
    return None


def not_of_these_genes(name: str) -> BadInputError:
    return BadInputError(
        f"obsm['{name}'] does not fit these counts, as obsm stays as it was when genes are chosen "
        "or sorted; move 'length' and 'abundance' to the layers before that, or set ignore_lengths"
    )


def misfit(counts: Matrix, expected: Matrix) -> float:
    """The mean log distance from being in proportion within each sample."""
    is_used = (counts >= 10) & (expected > 0)
    logs = np.log(np.where(is_used, counts, 1) / np.where(is_used, expected, 1))
    centres = logs.sum(axis=0) / np.maximum(is_used.sum(axis=0), 1)
    return float(np.abs(logs - centres)[is_used].sum() / max(is_used.sum(), 1))


def lengths_to_use(data: Any, whole: Any, counts: Matrix) -> Matrix | None:
    """None if there are none, or if the counts already allow for them."""
    scaling = whole.uns.get("counts_from_abundance", whole.uns.get("countsFromAbundance"))
    if scaling is not None and np.ravel(scaling)[0] != "no":
        return None
    lengths = matrix_in(data, whole, *LENGTHS)
    abundance = None if lengths is None else matrix_in(data, whole, "abundance")
    if lengths is None or abundance is None:
        return lengths
    # Not every version records the scaling. Counts go as abundance times length, and scaled ones as
    # abundance times the gene's mean length, or as abundance alone.
    as_counted = misfit(counts, abundance * lengths)
    mean_lengths = lengths.mean(axis=1, keepdims=True)
    as_scaled = min(misfit(counts, abundance * mean_lengths), misfit(counts, abundance))
    if "length" in whole.obsm and min(as_counted, as_scaled) > np.log(1.25):
        raise not_of_these_genes("length")
    if as_scaled < as_counted:
        tell("the counts were already made from the abundances, so they are not scaled by length")
        return None
    return lengths


def size_factors(data: Any, whole: Any, counts: Matrix, lengths: Matrix | None) -> Matrix | None:
    """Factors for each count can be honoured if they hold only the lengths and size factors."""
    each = matrix_in(data, whole, "normalization_factors", "normalizationFactors")
    if each is None:
        holders = [part for part in (whole.obs, whole.obsm) if "size_factors" in part]
        factors = np.ravel(holders[0]["size_factors"] if holders else [])
        # Summing cells into samples leaves a column that has no values.
        return None if pd.isna(factors).all() else factors.astype(float)
    rest = np.log(each if lengths is None else each / lengths)
    rest -= rest.mean(axis=1, keepdims=True)
    if not np.all(np.abs(rest - rest.mean(axis=0)) < 1e-6):
        raise BadInputError(
            "the AnnData has a normalization factor for each count, which debench cannot use; to "
            "do without them, remove them"
        )
    # Scaling by length keeps each sample's total, and so changes its depth.
    scaled = counts if lengths is None else counts / lengths * lengths.mean(axis=1, keepdims=True)
    return np.asarray(np.exp(rest.mean(axis=0)) * counts.sum(axis=0) / scaled.sum(axis=0))


def has_lengths(data: Any, whole: Any) -> bool:
    held = {*getattr(data, "layers", ()), *whole.obsm}
    return not held.isdisjoint(LENGTHS)


def look_like_counts(data: Any, whole: Any, values: Matrix) -> bool:
    """Fractions pass for estimated counts if they come with lengths and show no normalization."""
    totals = values.sum(axis=0, dtype=float)
    was_changed = "log1p" in whole.uns or np.allclose(totals, totals[:1], rtol=1e-4)
    return not np.any(values > np.floor(values)) or has_lengths(data, whole) and not was_changed


def depths_of(data: Any, whole: Any, counts: Matrix, ignores_lengths: bool) -> Depths:
    if ignores_lengths and has_lengths(data, whole):
        tell("the AnnData's lengths, and any normalization of its own, are not used")
        return Depths()
    lengths = lengths_to_use(data, whole, counts)
    sizes = size_factors(data, whole, counts, lengths)
    if sizes is not None:
        # An empty sample, which the sheet may leave out, has no say in the scale.
        totals = counts.sum(axis=0, dtype=float)
        has_say = (totals > 0) & (sizes > 0)
        sizes = sizes * np.exp(np.log(totals[has_say] / sizes[has_say]).mean())
    return Depths(lengths, sizes)


def unpack(
    data: AnnData, layer: str | None, ignores_lengths: bool
) -> tuple[pd.DataFrame, pd.DataFrame, Depths]:
    """Gives the counts with genes in rows, the samples, and the rest."""
    # Only so does `raw` give its samples when it is on disk.
    whole: Any = data if hasattr(data, "obs") else getattr(data, "_adata")
    counts, source = counts_in(data, layer)
    if counts.shape[1] != len(whole.obs):
        raise BadInputError("a slice of raw has no samples; slice the AnnData, and take its raw")
    table = pd.DataFrame(counts, index=data.var_names, columns=whole.obs.index)
    if source == "counts" or source not in NORMALIZED and look_like_counts(data, whole, counts):
        return table, whole.obs, depths_of(data, whole, counts, ignores_lengths)
    # The library cannot tell values that were scaled to any total from estimated counts.
    if layer is None:
        raise BadInputError(
            "X has fractions, as it has after scanpy's normalize_total or log1p; give the layer "
            'that has the raw counts, or layer="X" if these are estimated counts or meant for limma'
        )
    if has_lengths(data, whole) or "size_factors" in {*whole.obs, *whole.obsm}:
        tell(f"{source} seems normalized, so the AnnData's lengths and size factors are not used")
    return table, whole.obs, Depths()
