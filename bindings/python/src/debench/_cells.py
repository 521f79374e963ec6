"""Single cells, from the shapes that they have in Python. They reach the library as a sparse
matrix."""

import ctypes
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from . import _abi
from ._anndata import is_anndata
from ._errors import BadInputError
from ._terminal import tell
from ._text import field_texts

OPTIONS_OF_CELLS = "cells", "sample_column", "type_column", "min_cells"


def looks_like_cells(counts: Any) -> bool:
    """Such a matrix is no table of samples, whatever the call says."""
    matrix, side = (counts.X, 0) if is_anndata(counts) else (counts, 1)
    if not hasattr(matrix, "nnz"):
        return False
    return bool(matrix.shape[side] >= 1000 and 4 * matrix.nnz < matrix.shape[0] * matrix.shape[1])


def has_cells(counts: Any, further: Mapping[str, object]) -> bool:
    is_said = any(further.get(name) is not None for name in OPTIONS_OF_CELLS)
    return is_said or looks_like_cells(counts)


def as_sparse(matrix: Any) -> Any:
    if hasattr(matrix, "to_memory"):
        matrix = matrix.to_memory()
    if getattr(matrix, "format", None) in ("csr", "csc"):
        return matrix
    if hasattr(matrix, "tocsr"):
        return matrix.tocsr()
    if len(getattr(matrix, "shape", ())) != 2 or isinstance(matrix, pd.DataFrame):
        raise BadInputError("single cells must be an AnnData, a matrix or the path of a 10x folder")
    from scipy.sparse import csr_matrix

    return csr_matrix(np.asarray(matrix))


def starts_with_counts(matrix: Any) -> bool:
    """The library refuses any later fraction."""
    first = matrix.data[:100_000]
    return bool(np.all((first >= 0) & (first == np.floor(first))))


def raw_counts(data: Any, layer: str | None) -> tuple[Any, pd.DataFrame]:
    """Gives the counts, and the table of their genes."""
    if layer is not None and layer != "X" and layer not in data.layers:
        raise BadInputError(f"there is no layer '{layer}'")
    others = [name for name in data.layers if re.search("count|raw|umi", str(name), re.I)]
    for name in ("counts", "X", "raw.X", *others) if layer is None else (layer,):
        holder = data.raw if name == "raw.X" else data
        is_layer = name not in ("X", "raw.X")
        matrix = data.layers.get(name) if is_layer else getattr(holder, "X", None)
        if matrix is not None and starts_with_counts(sparse := as_sparse(matrix)):
            if layer is None and name != "X":
                tell(f"the counts are taken from {'the layer ' if is_layer else ''}{name}")
            return sparse, holder.var
    raise BadInputError(
        "there are no raw counts in X or raw.X; name the layer that has them"
        if layer is None
        else f"{layer} does not hold raw counts, which are whole numbers"
    )


def pointer_to(values: Any, kind: Any, owner: list[object]) -> Any:
    array = np.ascontiguousarray(values, kind)
    owner.append(array)
    return array.ctypes.data_as(ctypes.POINTER(kind))


def to_cells(matrix: Any, has_genes_in_rows: bool, gene_names: Any) -> _abi.Cells:
    genes, cells = matrix.shape if has_genes_in_rows else matrix.shape[::-1]
    if len(gene_names) != genes:
        raise BadInputError(f"there are {len(gene_names)} gene names for {genes} genes")
    by_gene = (matrix.format == "csr") == has_genes_in_rows
    if len(matrix.indptr) != 1 + (genes if by_gene else cells):
        raise BadInputError("the sparse matrix is damaged")
    stored = min(len(matrix.data), len(matrix.indices), int(matrix.indptr[-1]))
    held = _abi.Cells(genes, cells, max(stored, 0), by_gene)
    owner: list[object] = []
    setattr(held, "arrays", owner)  # to keep them alive
    held.starts = pointer_to(matrix.indptr, ctypes.c_int64, owner)
    held.positions = pointer_to(matrix.indices, ctypes.c_int32, owner)
    if matrix.dtype == np.float32:
        held.single_values = pointer_to(matrix.data, ctypes.c_float, owner)
    elif np.can_cast(matrix.dtype, np.int32):
        held.whole_values = pointer_to(matrix.data, ctypes.c_int32, owner)
    else:
        held.values = pointer_to(matrix.data, ctypes.c_double, owner)
    held.gene_names = _abi.to_texts(field_texts(pd.Index(gene_names)))
    return held


def as_cells(
    counts: Any, annotation: object, layer: str | None, gene_names: Sequence[object] | None
) -> _abi.Cells:
    """A matrix has its genes in rows, unless only its rows are as many as the annotation's."""
    if not is_anndata(counts):
        if layer is not None:
            raise BadInputError("layer has no effect unless the counts are an AnnData")
        matrix = as_sparse(counts)
        rows, columns = matrix.shape
        is_turned = isinstance(annotation, pd.DataFrame) and len(annotation) == rows != columns
        numbers = range(columns if is_turned else rows)
        return to_cells(matrix, not is_turned, numbers if gene_names is None else gene_names)
    obs = getattr(counts, "obs", None)
    if obs is None:
        raise BadInputError("give the AnnData itself; its raw counts are found by themselves")
    matrix, genes = raw_counts(counts, layer)
    held = to_cells(matrix, False, genes.index if gene_names is None else gene_names)
    if "feature_types" in genes:
        held.gene_kinds = _abi.to_texts(field_texts(genes["feature_types"]))
    held.cell_names = _abi.to_texts(field_texts(obs.index))
    held.annotation = ctypes.pointer(_abi.to_table("obs", obs))
    return held
