"""Counts and sample sheets, from the many shapes that they have in Python. The library finds
what names their genes and samples."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._abi import has_labels
from ._anndata import AnnData, Depths, dense, is_anndata, unpack
from ._errors import BadInputError
from ._text import PathLike, field_texts, is_list, is_path


class Sparse(Protocol):
    def toarray(self) -> Any: ...


CountsLike: TypeAlias = (
    "pd.DataFrame | npt.NDArray[Any] | Sparse | AnnData | PathLike | Sequence[PathLike]"
)
SamplesLike: TypeAlias = (
    "pd.DataFrame | pd.Series | pd.Categorical | npt.NDArray[Any] | Mapping[str, Any]"
    " | Sequence[Any] | PathLike"
)


class Study(NamedTuple):
    counts: pd.DataFrame | PathLike | Sequence[PathLike]
    samples: pd.DataFrame | PathLike | None
    depths: Depths = Depths()


def is_table(value: object) -> bool:
    return len(getattr(value, "shape", ())) == 2


def is_numeric(kind: Any) -> bool:
    return kind.kind in "iuf"


def are_paths(value: object) -> bool:
    return is_path(value) or isinstance(value, (list, tuple)) and all(map(is_path, value))


def as_counts(counts: Any) -> pd.DataFrame | PathLike | Sequence[PathLike]:
    if isinstance(counts, pd.DataFrame):
        # Transposing a frame that has text leaves its numbers as objects.
        has_objects = any(kind == object for kind in counts.dtypes)
        return counts.infer_objects() if has_objects else counts
    if are_paths(counts):
        paths: PathLike | Sequence[PathLike] = counts
        return paths
    if isinstance(counts, np.ma.MaskedArray):
        counts = np.where(counts.mask, np.nan, counts.data)
    values = np.empty(0) if isinstance(counts, Mapping) else dense(counts)
    if values.ndim != 2 or not is_numeric(values.dtype):
        raise BadInputError(
            "counts must be a data frame, a matrix of numbers, an AnnData or the paths of files"
        )
    return pd.DataFrame(values)


def as_sheet(samples: Any) -> pd.DataFrame:
    if isinstance(samples, pd.DataFrame):
        return samples
    if isinstance(samples, pd.Series):
        is_named = isinstance(samples.name, str)
        return samples.to_frame(samples.name if is_named else "group")
    try:
        if isinstance(samples, Mapping):
            has_columns = any(map(is_list, samples.values()))
            return pd.DataFrame(dict(samples)) if has_columns else as_sheet(pd.Series(samples))
        return pd.DataFrame({"group": samples})
    except ValueError as cause:
        raise BadInputError(
            f"samples must be a data frame, a list of groups or the path of a file ({cause})"
        ) from None


def are_labels(numbers: pd.Index, sheet: pd.DataFrame) -> bool:
    """A frame's columns 0, 1, 2 and so on name the samples if the sheet has the same numbers."""
    headed = sheet.filter(regex="(?i)^sample(.?id|.?name)?$")
    own = sheet.index if has_labels(sheet.index) or headed.empty else headed.iloc[:, 0]
    return set(field_texts(own)) == set(field_texts(numbers))


def as_study(
    counts: Any, samples: Any, layer: str | None = None, ignores_lengths: bool = False
) -> Study:
    depths = Depths()
    if is_anndata(counts):
        counts, own_samples, depths = unpack(counts, layer, ignores_lengths)
        samples = own_samples if samples is None else samples
    elif layer is not None:
        raise BadInputError("layer has no effect unless the counts are an AnnData")
    is_frame = isinstance(counts, pd.DataFrame)
    counts = as_counts(counts)
    if samples is None or is_path(samples):
        return Study(counts, samples, depths)
    sheet = as_sheet(samples)
    if isinstance(counts, pd.DataFrame) and counts.columns.equals(pd.RangeIndex(counts.shape[1])):
        if not is_frame or not are_labels(counts.columns, sheet):
            counts = counts.set_axis([""] * counts.shape[1], axis=1)
    return Study(counts, sheet, depths)


def sheet_of(table: pd.DataFrame) -> pd.DataFrame:
    """Of the library's table "samples", whose numbers are all floats."""
    numbers = table.select_dtypes("number")
    whole = numbers.columns[((numbers % 1 == 0) & (numbers.abs() < 1e15)).all()]
    return table.astype(dict.fromkeys(whole, "int64")).set_index("sample")
