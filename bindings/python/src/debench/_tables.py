"""The functions that take one table."""

import ctypes
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress

import pandas as pd

from . import _abi
from ._anndata import is_anndata
from ._errors import CheckWarning
from ._library import Answer, call
from ._sets import SetsLike, table_of_sets, with_row_for_each
from ._study import CountsLike, SamplesLike, Study, as_study, is_numeric
from ._terminal import tell
from ._text import PathLike, option_values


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


def table_of(answer: Answer, name: str, key: str) -> pd.DataFrame:
    if answer.counts is not None:
        return answer.counts
    # With the option "output", the table went to that file.
    table = answer.tables.get(name, pd.DataFrame({key: []}))
    table.set_index(key, inplace=True)
    if "checks" in answer.tables:
        # pandas compares attrs and saves them as JSON, so they can hold no frame.
        table.attrs["checks"] = answer.tables["checks"].to_dict("records")
        overall = table.attrs["checks"][0]
        if overall["verdict"] == "warning":
            warnings.warn(overall["text"], CheckWarning, stacklevel=5)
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
    """
    if design is None and isinstance(samples, str) and samples[:1] == "~" and samples[1:2] != "/":
        samples, design = None, samples
    further.update(design=design, method=method)
    further.setdefault("option", options)
    return call_method("analyze", counts, samples, layer, genes, further, threads)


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
    if samples is not None or is_anndata(genes):
        return call_method("enrich_counts", genes, samples, layer, annotation, further, threads)
    further.update(genes=genes)
    return table_of(call("enrich", [None], further, threads).checked(), "sets", "gene_set")
