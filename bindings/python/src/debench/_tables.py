"""The functions that take one table."""

import ctypes
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import pandas as pd

from . import _abi
from ._anndata import is_anndata
from ._cells import as_cells, has_cells
from ._errors import CheckWarning
from ._library import Answer, call
from ._sets import SetsLike, table_of_sets, with_row_for_each
from ._study import CountsLike, SamplesLike, Study, are_paths, as_sheet, as_study
from ._study import is_numeric, sheet_of
from ._terminal import tell
from ._text import PathLike, is_path, option_values


def call_on_study(
    verb: str,
    study: Study,
    genes: pd.DataFrame | PathLike | None,
    options: dict[str, object],
    threads: int | None,
) -> pd.DataFrame:
    depths = [None if part is None else _abi.to_numbers(part) for part in study.depths]
    data = _abi.Data(None, None, None, *depths)
    options.update(counts=study.counts, samples=study.samples, genes=genes)
    answer = call(verb, [ctypes.byref(data)], options, threads).checked()
    if verb == "enrich_counts":
        return table_of(answer, "sets", "gene_set")
    result = table_of(answer, "genes", "gene")
    if isinstance(study.counts, pd.DataFrame):
        texts = study.counts.select_dtypes(exclude="number")
        if result.empty or texts.empty or not texts.eq(result.index[0]).any(axis=None):
            result.index = with_labels_of(study.counts.index, result.index)
        result.columns = with_labels_of(study.counts.columns, result.columns)
    return result


def call_on_cells(
    verb: str,
    counts: Any,
    samples: "SamplesLike | None",
    layer: str | None,
    options: dict[str, Any],
    threads: int | None,
) -> Answer:
    data = _abi.Data()
    if are_paths(counts):
        options.update(counts=counts, layer=layer)
    else:
        cells = as_cells(counts, options.get("cells"), layer, options.pop("gene_names", None))
        data.cells = ctypes.pointer(cells)
    options.update(samples=samples if samples is None or is_path(samples) else as_sheet(samples))
    return call(verb, [ctypes.byref(data)], options, threads).checked()


def study_of(
    counts: CountsLike,
    samples: "SamplesLike | None",
    layer: str | None,
    further: dict[str, object],
    is_chosen: bool,
) -> Study:
    """An AnnData's own normalization holds, unless the caller has chosen another."""
    ignores_lengths = is_anndata(counts) and bool(further.pop("ignore_lengths", False))
    study = as_study(counts, samples, layer, ignores_lengths)
    if study.depths.library_sizes is None:
        return study
    tell(f"the AnnData's own normalization is {'not used' if is_chosen else 'used'}")
    return study._replace(depths=study.depths._replace(library_sizes=None)) if is_chosen else study


def call_method(
    verb: str,
    counts: CountsLike,
    samples: "SamplesLike | None",
    layer: str | None,
    genes: pd.DataFrame | PathLike | None,
    further: dict[str, object],
    threads: int | None,
) -> pd.DataFrame:
    if verb != "fit" and has_cells(counts, further):
        answer = call_on_cells(verb, counts, samples, layer, {**further, "genes": genes}, threads)
        names = ("genes", "gene") if verb == "analyze" else ("sets", "gene_set")
        return table_of(answer, *names, depth=4)
    options = [] if further["option"] is None else option_values(further["option"])
    is_chosen = any(option.startswith("normalization=") for option in options)
    study = study_of(counts, samples, layer, further, is_chosen)
    if study.depths.library_sizes is not None:
        further["option"] = [*options, "normalization=total"]
    return call_on_study(verb, study, genes, further, threads)


def counts_for_experiment(study: Study) -> pd.DataFrame | PathLike | Sequence[PathLike]:
    """An experiment's table holds only counts."""
    if study.depths.library_sizes is not None:
        tell(
            "the AnnData's own normalization is not used: in an experiment, each method finds its "
            "own for each dataset"
        )
    if study.depths.lengths is None:
        return study.counts
    scaled = study._replace(depths=study.depths._replace(library_sizes=None))
    return call_on_study("normalize", scaled, None, {"method": "none"}, None)


def table_of(answer: Answer, name: str, key: str, depth: int = 5) -> pd.DataFrame:
    """`depth` is that of the user's call, for a warning."""
    if answer.counts is not None:
        return answer.counts
    # With the option "output", the table went to that file.
    table = answer.tables.get(name, pd.DataFrame({key: []}))
    table.set_index(key, inplace=True)
    for other in answer.tables.keys() & {"checks", "cell_types"}:
        # pandas compares attrs and saves them as JSON, so they can hold no frame.
        table.attrs[other] = answer.tables[other].to_dict("records")
    checks = table.attrs.get("checks", [])
    for check in checks:
        # Each cell type's checks start with their conclusion.
        if check["check"] == checks[0]["check"] and check["verdict"] == "warning":
            words = [check[part] for part in ("cell_type", "text") if part in check]
            warnings.warn(": ".join(words), CheckWarning, stacklevel=depth)
    return table


def with_labels_of(given: pd.Index, names: pd.Index) -> pd.Index:
    """Labels that were numbers, such as Entrez's, come back as numbers, so that frames align."""
    if is_numeric(given.dtype):
        with suppress(TypeError, ValueError):
            return names.astype(float if given.dtype.kind == "f" else "int64")
    return names


def analyze(
    counts: CountsLike,
    samples: "SamplesLike | None" = None,
    design: str | None = None,
    method: str | None = None,
    *,
    options: Mapping[str, object] | None = None,
    genes: pd.DataFrame | PathLike | None = None,
    layer: str | None = None,
    threads: int | None = None,
    **further: object,
) -> pd.DataFrame:
    """Tests each gene, and gives a frame with a row for each gene of the input.

    counts   A frame or matrix with genes in rows, an AnnData with samples in rows, or files.
    samples  A frame, a list of groups or a file; by default an AnnData's obs. The first level of a
             Categorical is its baseline.
    design   A formula such as "~ batch + group", whose last term is tested.
    method   A name from `catalogue()["methods"]`; by default sturdy-voom.
    options  The method's own, such as {"fit": "local"}.
    genes    The genes' length and gc, for normalization by cqn.
    layer    An AnnData's layer, or "X". By default it is "counts" if there is one, or else "X".
    further  Such as test, contrast, baseline={"group": "control"}, filter, seed and report.
             checks=True puts the verdicts on whether the list can be trusted in attrs["checks"].
             ignore_lengths=True is for reads of 3' ends, whose counts do not depend on length.

    With `sample_column`, and any `type_column`, it takes single cells as `pseudobulk` does, and
    tests each type. attrs["cell_types"] then has an overview of the types.
    """
    if design is None and isinstance(samples, str) and samples[:1] == "~" and samples[1:2] != "/":
        samples, design = None, samples
    further.update(design=design, method=method)
    further.setdefault("option", options)
    return call_method("analyze", counts, samples, layer, genes, further, threads)


class Sums(NamedTuple):
    counts: pd.DataFrame
    samples: pd.DataFrame


def pseudobulk(
    counts: CountsLike,
    sample_column: str | None = None,
    type_column: str | None = None,
    *,
    cells: pd.DataFrame | PathLike | None = None,
    samples: "SamplesLike | None" = None,
    layer: str | None = None,
    threads: int | None = None,
    **further: object,
) -> Sums:
    """Sums single cells by sample and type. Gives the counts, genes in rows, and their samples.

    counts   An AnnData, a SciPy matrix or 10x folders. A matrix has its genes in rows, unless only
             its rows are as many as those of `cells`.
    cells    The annotation, with a row for each cell; by default an AnnData's obs.
    samples  More columns for the samples.
    layer    An AnnData's layer, or "X". By default it is the first of "counts", X, raw.X and the
             layers named for counts that holds whole numbers.
    further  min_cells, the fewest in a sum; gene_names, for a matrix; or out, a folder to write the
             sums to instead.
    """
    further.update(sample_column=sample_column, type_column=type_column, cells=cells)
    answer = call_on_cells("pseudobulk", counts, samples, layer, further, threads)
    if answer.counts is None:
        return Sums(pd.DataFrame(), pd.DataFrame())
    return Sums(answer.counts, sheet_of(answer.tables["samples"]))


def fit(
    counts: CountsLike,
    samples: "SamplesLike | None" = None,
    *,
    options: Mapping[str, object] | None = None,
    genes: pd.DataFrame | PathLike | None = None,
    layer: str | None = None,
    threads: int | None = None,
    **further: object,
) -> pd.DataFrame:
    """Fits a Poisson-Tweedie law to each gene. The arguments are those of `analyze`."""
    further.setdefault("option", options)
    return call_method("fit", counts, samples, layer, genes, further, threads)


def normalize(
    counts: CountsLike,
    samples: "SamplesLike | None" = None,
    method: str | None = None,
    *,
    genes: pd.DataFrame | PathLike | None = None,
    layer: str | None = None,
    threads: int | None = None,
    **further: object,
) -> pd.DataFrame:
    """Puts the samples on one scale, by TMM or another `method`. Gives counts, genes in rows.

    The other arguments are those of `analyze`.
    """
    study = study_of(counts, samples, layer, further, method is not None)
    further.update(method=method if study.depths.library_sizes is None else "total")
    return call_on_study("normalize", study, genes, further, threads)


def enrich(
    genes: CountsLike,
    sets: "SetsLike | PathLike | Sequence[PathLike]",
    *,
    samples: "SamplesLike | None" = None,
    design: str | None = None,
    map: pd.DataFrame | PathLike | None = None,
    options: Mapping[str, object] | None = None,
    annotation: pd.DataFrame | PathLike | None = None,
    layer: str | None = None,
    threads: int | None = None,
    **further: object,
) -> pd.DataFrame:
    """Tests gene sets, and gives a frame with a row for each tested set.

    genes    Counts with their `samples`, or an AnnData, as `analyze` takes them. Or else the frame
             that `analyze` gave, for which `test` must be "mean-rank" or "over-representation".
    sets     The genes of each set, a frame of set and gene, or GMT files.
    map      A table with the identifiers of both the genes and the sets.
    further  Such as test="fry", alternative, term, contrast, method, min_size, from_ and to.

    `design`, `options` and `layer` are those of `analyze`, and `annotation` is its `genes`.
    """
    is_held = isinstance(sets, (Mapping, pd.DataFrame, pd.Series))
    further.update(design=design, sets=table_of_sets(sets) if is_held else sets)
    further.update(map=with_row_for_each(map) if isinstance(map, pd.DataFrame) else map)
    further.setdefault("option", options)
    if samples is not None or is_anndata(genes) or has_cells(genes, further):
        return call_method("enrich_counts", genes, samples, layer, annotation, further, threads)
    further.update(genes=genes)
    return table_of(call("enrich", [None], further, threads).checked(), "sets", "gene_set")
