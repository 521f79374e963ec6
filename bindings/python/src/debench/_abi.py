"""debench.h in ctypes, and the copying of tables to and from its structures.

ctypes keeps alive whatever is assigned to a structure's field, so each structure that is built here
owns all that it points to.
"""

import ctypes
from collections.abc import Mapping, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_double, c_size_t, c_void_p
from enum import IntEnum
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._errors import BadInputError
from ._text import field_texts

FOLDER = Path(__file__).with_name("lib")
ROWS_AT_ONCE = 512

# Unlike PyDLL, this releases the GIL for each call.
library = ctypes.CDLL(str(FOLDER / "libdebench.so.0"))
library.debench_version.restype = c_char_p
library.debench_free.restype = None

# glibc keeps freed memory for reuse only once it has seen a large block freed. Until then each call
# faults its pages in anew, which is a fifth of a fast method's time. This block is never touched.
np.empty(30 << 20, np.uint8)


class Status(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    INCONCLUSIVE = 3
    CANCELLED = 4
    NO_MEMORY = 5


OnMessage = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
OnProgress = ctypes.CFUNCTYPE(None, c_void_p, c_size_t, c_size_t)
IsCancelled = ctypes.CFUNCTYPE(c_bool, c_void_p)


class Option(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class Counts(ctypes.Structure):
    _fields_ = [
        ("genes", c_size_t),
        ("samples", c_size_t),
        ("gene_names", POINTER(c_char_p)),
        ("sample_names", POINTER(c_char_p)),
        ("values", POINTER(c_double)),
    ]


class Column(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("numbers", POINTER(c_double)),
        ("texts", POINTER(c_char_p)),
        ("levels", POINTER(c_char_p)),
    ]


class Table(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("rows", c_size_t),
        ("column_count", c_size_t),
        ("columns", POINTER(Column)),
    ]


class Cells(ctypes.Structure):
    _fields_ = [
        ("genes", c_size_t),
        ("cells", c_size_t),
        ("stored", c_size_t),
        ("by_gene", c_bool),
        ("starts", POINTER(ctypes.c_int64)),
        ("positions", POINTER(ctypes.c_int32)),
        ("values", POINTER(c_double)),
        ("single_values", POINTER(ctypes.c_float)),
        ("whole_values", POINTER(ctypes.c_int32)),
        ("gene_names", POINTER(c_char_p)),
        ("gene_kinds", POINTER(c_char_p)),
        ("cell_names", POINTER(c_char_p)),
        ("annotation", POINTER(Table)),
        ("name", c_char_p),
    ]


class Context(ctypes.Structure):
    _fields_ = [
        ("threads", c_size_t),
        ("kernels", c_char_p),
        ("experiments", c_char_p),
        ("option_prefix", c_char_p),
        ("output", c_void_p),
        ("user", c_void_p),
        ("message", OnMessage),
        ("progress", OnProgress),
        ("is_cancelled", IsCancelled),
        ("tables", POINTER(Table)),
        ("table_count", c_size_t),
        ("option_underscores", c_bool),
        ("cells", POINTER(Cells)),
        ("cell_count", c_size_t),
    ]


class Data(ctypes.Structure):
    _fields_ = [
        ("counts", POINTER(Counts)),
        ("samples", POINTER(Table)),
        ("genes", POINTER(Table)),
        ("lengths", POINTER(c_double)),
        ("library_sizes", POINTER(c_double)),
        ("cells", POINTER(Cells)),
    ]


class Result(ctypes.Structure):
    _fields_ = [
        ("message", c_char_p),
        ("counts", POINTER(Counts)),
        ("tables", POINTER(Table)),
        ("table_count", c_size_t),
        ("cells", POINTER(Cells)),
    ]


def encode(text: str) -> bytes:
    if "\0" in text:
        raise BadInputError(f"{text!r} has a null character")
    return text.encode(errors="surrogateescape")


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def to_texts(texts: Sequence[str]) -> "ctypes.Array[c_char_p]":
    """The array ends with NULL. The library takes an empty text for a missing one."""
    joined = "\0".join([*texts, ""]).encode(errors="surrogateescape")
    letters = np.frombuffer(joined, np.uint8)
    ends = np.flatnonzero(letters == 0)
    if len(ends) != len(texts):
        raise BadInputError("a name or a field has a null character")
    addresses = np.zeros(len(texts) + 1, np.uintp)
    addresses[:-1] = letters.ctypes.data + np.append(0, ends + 1)[:-1]
    array = (c_char_p * len(addresses)).from_buffer(addresses.data)
    setattr(array, "letters", letters)  # to keep them alive
    return array


def to_numbers(values: npt.NDArray[Any]) -> "ctypes.Array[c_double]":
    is_ready = values.dtype == np.float64 and values.flags.carray
    numbers = values if is_ready else np.array(values, np.float64, order="C")
    return (c_double * numbers.size).from_buffer(numbers.data)


def to_options(options: Sequence[tuple[str, str]]) -> "ctypes.Array[Option]":
    return (Option * (len(options) + 1))(*(Option(encode(k), encode(v)) for k, v in options))


def has_labels(index: pd.Index) -> bool:
    """Whole numbers may be only positions, unless the index has a name."""
    return index.name is not None or index.dtype.kind not in "iu"


def to_column(name: str, values: pd.Series | pd.Index, as_text: bool = False) -> Column:
    if values.dtype.kind in "iuf" and not as_text:
        numbers = values.to_numpy()
        if numbers.dtype == object:
            numbers = np.where(pd.isna(numbers), np.nan, numbers)
        numbers = np.ascontiguousarray(numbers, np.float64)
        # Whole numbers that are too long for a double are identifiers.
        if values.dtype.kind == "f" or not (np.abs(numbers) >= 1e15).any():
            return Column(encode(name), numbers=to_numbers(numbers))
    column = Column(encode(name), texts=to_texts(field_texts(values)))
    if isinstance(values.dtype, pd.CategoricalDtype):
        column.levels = to_texts(field_texts(values.dtype.categories))
    return column


def by_columns(table: pd.DataFrame) -> npt.NDArray[np.float64] | None:
    """None unless all are numbers that a double holds. Taking many samples from pandas one by one
    would be a tenth of a fast method's time."""
    if not all(isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in table.dtypes):
        return None
    values = table.to_numpy()
    if values.flags.f_contiguous:
        return values.astype(np.float64, copy=False) if values.max(initial=0) < 1e15 else None
    # NumPy would pass over all the rows for each column, so it gets as many as stay in a cache.
    matrix = np.empty(values.shape, order="F")
    for first in range(0, len(values), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        if not values[rows].max(initial=0) < 1e15:
            return None
        matrix[rows] = values[rows]
    return matrix


def to_table(name: str, table: pd.DataFrame) -> Table:
    """The index comes first, under no heading."""
    if isinstance(table.index, pd.MultiIndex):
        table = table.reset_index(list(range(1, table.index.nlevels)))
    columns = [to_column("", table.index, has_labels(table.index))]
    headings = field_texts(table.columns)
    if (matrix := by_columns(table)) is not None:
        columns += [Column(encode(h), to_numbers(own)) for h, own in zip(headings, matrix.T)]
    else:
        columns += [to_column(h, values) for h, (_, values) in zip(headings, table.items())]
    return Table(encode(name), len(table), len(columns), (Column * len(columns))(*columns))


def hold(context: Context, held: Mapping[str, "pd.DataFrame | Cells"]) -> None:
    """Each stands for the file of its name. The cells must outlive the call."""
    tables = [to_table(name, own) for name, own in held.items() if not isinstance(own, Cells)]
    cells = {name: own for name, own in held.items() if isinstance(own, Cells)}
    for name, own in cells.items():
        own.name = encode(name)
    context.tables, context.table_count = (Table * len(tables))(*tables), len(tables)
    context.cells, context.cell_count = (Cells * len(cells))(*cells.values()), len(cells)


def from_texts(texts: Any, count: int) -> npt.NDArray[np.object_]:
    fields = texts[:count]
    if count == 0 or None in fields:
        return np.array([None if field is None else decode(field) for field in fields], object)
    return np.array(decode(b"\0".join(fields)).split("\0"), object)


def from_numbers(numbers: Any, count: int) -> npt.NDArray[np.float64]:
    copy = np.empty(count)
    ctypes.memmove(copy.ctypes.data, numbers, copy.nbytes)
    return copy


def from_counts(counts: Counts) -> pd.DataFrame:
    values = from_numbers(counts.values, counts.genes * counts.samples)
    is_whole = np.array_equal(values, np.floor(values))
    return pd.DataFrame(
        (values.astype(np.int64) if is_whole else values).reshape(counts.genes, counts.samples),
        index=pd.Index(from_texts(counts.gene_names, counts.genes), name="gene"),
        columns=from_texts(counts.sample_names, counts.samples),
    )


def from_cells(cells: Cells) -> tuple[Any, pd.Index]:
    """Gives a sparse matrix of genes by cells, and the genes."""
    from scipy.sparse import csc_matrix

    sizes = (cells.whole_values, cells.stored), (cells.positions, cells.stored)
    arrays = [
        np.ctypeslib.as_array(pointer, (size,)).copy()
        for pointer, size in (*sizes, (cells.starts, cells.cells + 1))
    ]
    genes = pd.Index(from_texts(cells.gene_names, cells.genes), name="gene")
    return csc_matrix(tuple(arrays), shape=(cells.genes, cells.cells)), genes


def from_column(column: Column, rows: int) -> object:
    if not column.texts:
        return from_numbers(column.numbers, rows)
    texts = from_texts(column.texts, rows)
    if not column.levels:
        return texts
    return pd.Categorical(texts, [decode(level) for level in takewhile(bool, column.levels)])


def from_table(table: Table) -> pd.DataFrame:
    columns = table.columns[: table.column_count]
    # By position, as a query may give two columns one name.
    values = {position: from_column(column, table.rows) for position, column in enumerate(columns)}
    frame = pd.DataFrame(values, copy=False)
    frame.columns = pd.Index([decode(column.name) for column in columns])
    return frame
