"""Counts and sample sheets, from the many shapes that they have in Python."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._anndata import AnnData, Depths, dense, is_anndata, unpack
from ._errors import BadInputError
from ._terminal import tell
from ._text import PathLike, cell_texts, is_list, is_path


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
    """Each part is a frame, or paths. The counts have the genes as their index, and the sheet has
    the samples' names in a column."""

    counts: pd.DataFrame | PathLike | Sequence[PathLike]
    samples: pd.DataFrame | PathLike | None
    depths: Depths = Depths()


def is_table(value: object) -> bool:
    return len(getattr(value, "shape", ())) == 2


def is_numeric(kind: Any) -> bool:
    return kind.kind in "iuf"


def has_labels(index: pd.Index) -> bool:
    """Whole numbers are taken for positions, unless the index has a name."""
    return index.name is not None or index.dtype.kind not in "iu"


def is_gene_column(heading: object, column: pd.Series) -> bool:
    """Numbers name genes under a heading that says so. A sample may be called GeneKO too, but its
    counts repeat."""
    name = str(heading).lower()
    if re.fullmatch(r"genes?|(gene|entrez|entrez.?gene|feature)?.?id|entrez|entrez.?gene", name):
        return True
    is_likely = re.match(r"gene|entrez|index$|unnamed: 0$", name) is not None
    return is_likely and is_numeric(column.dtype) and column.is_unique


def with_genes_as_index(counts: pd.DataFrame) -> pd.DataFrame:
    if isinstance(counts.index, pd.MultiIndex):
        counts = counts.reset_index(list(range(1, counts.index.nlevels)))
    if has_labels(counts.index) or counts.empty:
        return counts
    texts = [heading for heading, kind in counts.dtypes.items() if not is_numeric(kind)]
    headed = [heading for heading, column in counts.items() if is_gene_column(heading, column)]
    naming = texts if counts.columns[0] in texts else headed + texts
    return counts.set_index(naming[0]) if naming else counts


def has_annotation(counts: pd.DataFrame) -> bool:
    """As featureCounts' table has. The library's reader of files knows which columns those are."""
    headings = [heading.lower() for heading in cell_texts(counts.columns)]
    if "length" in headings or not all(map(is_numeric, counts.dtypes)):
        return True
    return any(is_gene_column(heading, column) for heading, column in counts.items())


def as_counts(counts: Any) -> pd.DataFrame | PathLike | Sequence[PathLike]:
    if isinstance(counts, pd.DataFrame):
        # Transposing a frame that has text leaves its numbers as objects.
        has_objects = any(kind == object for kind in counts.dtypes)
        return with_genes_as_index(counts.infer_objects() if has_objects else counts)
    if is_path(counts) or isinstance(counts, (list, tuple)) and all(map(is_path, counts)):
        return counts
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


def is_heading_of_names(heading: object) -> bool:
    return bool(re.fullmatch(r"sample(.?id|.?name)?", str(heading), re.IGNORECASE))


def could_name_samples(heading: object, column: pd.Series, names: pd.Index) -> bool:
    cells = cell_texts(column)
    is_like_names = column.dtype.kind in "OSU" or set(cells) <= set(cell_texts(names))
    return is_heading_of_names(heading) or is_like_names and len(set(cells)) == len(cells)


def with_names(sheet: pd.DataFrame, names: pd.Index) -> pd.DataFrame:
    texts = cell_texts(names)
    taken = [heading for heading in sheet.columns if str(heading).lower() == "sample"]
    if taken and cell_texts(sheet[taken[0]]) == texts:
        return sheet
    named = sheet.copy(deep=False)
    named.insert(0, "index" if taken else "sample", texts, allow_duplicates=True)
    return named


def check_one_row_each(sheet: pd.DataFrame, counts: pd.DataFrame) -> None:
    if len(sheet) != counts.shape[1]:
        hint = "; the genes must be in the rows" if len(sheet) == len(counts) else ""
        raise BadInputError(
            f"the counts have {counts.shape[1]} columns, but there are {len(sheet)} samples, "
            f"with no names to match them by{hint}"
        )


def check_names_agree(sheet: pd.DataFrame, names: pd.Index) -> None:
    """Otherwise the sheet was most likely given its index by position, while in another order."""
    known = set(cell_texts(names))
    for heading, column in sheet.items():
        cells = cell_texts(column) if is_heading_of_names(heading) else []
        for label, cell in zip(cell_texts(sheet.index), cells):
            if label != cell and {label, cell} <= known:
                raise BadInputError(
                    f"the samples' row '{label}' has {heading} = '{cell}', which is another column "
                    f"of the counts; mend the index, or rename '{heading}' if it does not name the "
                    "samples"
                )


def names_in(sheet: pd.DataFrame) -> pd.Index | None:
    candidates: list[pd.Index] = [sheet.index] if has_labels(sheet.index) else []
    candidates += [pd.Index(cells) for name, cells in sheet.items() if is_heading_of_names(name)]
    return next((names for names in candidates if names.is_unique), None)


def matched_to_numbers(counts: pd.DataFrame, sheet: pd.DataFrame, is_frame: bool) -> Study:
    """For columns 0, 1, 2 and so on. A frame's are labels if the sheet has the same ones."""
    check_one_row_each(sheet, counts)
    names = names_in(sheet)
    labels = sheet.index if names is None else names
    if is_frame and set(cell_texts(labels)) == set(cell_texts(counts.columns)):
        return Study(counts, with_names(sheet, labels))
    tell("the counts' columns have no names, so they are taken in the order of the samples")
    if names is None:
        names = pd.Index([f"sample{number}" for number in range(1, len(sheet) + 1)])
    return Study(counts.set_axis(names, axis=1), with_names(sheet, names))


def is_indexed_by(sheet: pd.DataFrame, names: pd.Index) -> bool:
    """For an index of whole numbers. The one that pandas makes up may meet some names by chance."""
    is_known = pd.Index(cell_texts(sheet.index)).isin(cell_texts(names))
    is_made_up = sheet.index.equals(pd.RangeIndex(len(sheet)))
    return bool(is_known.all() if is_made_up else is_known.any())


def matched(counts: Any, sheet: pd.DataFrame, is_frame: bool) -> Study:
    """The library matches samples by name. Position counts only where one side has no names."""
    if not isinstance(counts, pd.DataFrame):
        return Study(counts, with_names(sheet, sheet.index) if has_labels(sheet.index) else sheet)
    names = counts.columns
    if names.equals(pd.RangeIndex(len(names))):
        return matched_to_numbers(counts, sheet, is_frame)
    if has_labels(sheet.index):
        check_names_agree(sheet, names)
        return Study(counts, with_names(sheet, sheet.index))
    if any(could_name_samples(heading, column, names) for heading, column in sheet.items()):
        return Study(counts, sheet)
    if is_indexed_by(sheet, names):
        return Study(counts, with_names(sheet, sheet.index))
    check_one_row_each(sheet, counts)
    tell("the samples have no names, so they are taken in the order of the counts' columns")
    return Study(counts, with_names(sheet, names))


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
    return matched(counts, as_sheet(samples), is_frame)._replace(depths=depths)


def gene_table(table: pd.DataFrame) -> pd.DataFrame:
    """A table whose index has the genes gets them as its first column."""
    if "gene" in map(str.lower, cell_texts(table.columns)) or not has_labels(table.index):
        return table
    return with_gene_column(table)


def with_gene_column(table: pd.DataFrame) -> pd.DataFrame:
    named = table.copy(deep=False)
    named.insert(0, "gene", cell_texts(table.index), allow_duplicates=True)
    return named


def with_level_orders(sheet: pd.DataFrame) -> pd.DataFrame:
    """A file tells the order of a factor's levels in a column of its own."""
    return sheet.assign(**{
        f"level order of {heading}": column.cat.codes.to_numpy()
        for heading, column in sheet.items()
        if isinstance(column.dtype, pd.CategoricalDtype)
    })
