"""Runs in the Python processes that the library starts, one for each thread and function."""

import json
import os
import pickle
import platform
import random
import runpy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._abi import FOLDER
from ._fingerprint import generators_in
from ._functions import METHOD, SIMULATOR, Role, arguments_of
from ._modules import assign
from ._study import (
    as_study, has_labels, is_gene_column, is_numeric, with_gene_column, with_level_orders,
)
from ._tables import counts_for_experiment
from ._terminal import logger
from ._text import cell_texts, is_list, write_table

Parcel = Mapping[str, Any]


def read_table(path: Path, dtype: Any) -> pd.DataFrame:
    table: pd.DataFrame = pd.read_csv(
        path, sep="\t", dtype=dtype, na_filter=False, float_precision="round_trip"
    )
    return table.set_index(table.columns[0])


def as_covariate(cells: pd.Series, coefficients: pd.Index) -> pd.Series:
    """A column is a Categorical if it is text, or if the model took it for a factor. The model's
    baseline is the level that has no coefficient, and comes first. The others follow in the
    model's order."""
    cells = cells.mask(cells.isin(["", "NA"]))
    numbered = {name.lower(): place for place, name in enumerate(coefficients, 1)}
    places = {
        level: numbered.get(f"{cells.name}[{level}]".lower(), 0)
        for level in cells.dropna().unique()
    }
    if cells.name != "group" and not any(places.values()):
        with suppress(ValueError):
            return pd.to_numeric(cells)
    levels = sorted(places, key=lambda level: (places[level], level.lower()))
    return cells.astype(pd.CategoricalDtype(levels))


def per_gene(answer: Any, genes: pd.Index, heading: str, what: str) -> pd.DataFrame:
    """Gives a table with a column of genes, from values that may go by position instead."""
    if isinstance(answer, Mapping) and not any(map(is_list, answer.values())):
        answer = pd.Series(answer)
    if isinstance(answer, (pd.DataFrame, Mapping)):
        table = pd.DataFrame(answer)
    elif np.ndim(answer) == 1:
        table = pd.DataFrame({heading: answer})
    else:
        raise TypeError(
            f"{what} must be a value for each gene, or a data frame, not {type(answer).__name__}"
        )
    if "gene" in map(str.lower, cell_texts(table.columns)):
        return table
    known = set(cell_texts(genes))
    if not has_labels(table.index):
        for name, column in table.items():
            could_name = not is_numeric(column.dtype) or is_gene_column(name, column)
            if could_name and not known.isdisjoint(cell_texts(column)):
                return with_gene_column(table.set_index(name))
        # A sorted frame remembers its rows' places.
        if not table.index.sort_values().equals(pd.RangeIndex(len(genes))):
            raise ValueError(
                f"{what} has {len(table)} values for {len(genes)} genes, and does not name them"
            )
        table = table.set_axis(genes[table.index], axis=0)
    return with_gene_column(table)


def own_value(word: str, choices: Mapping[str, bytes]) -> tuple[str, object]:
    key, label = word.split("=", 1)
    if word in choices:
        value, attributes = pickle.loads(choices[word])
        assign(attributes)
        return key, value
    if label == f"{{{key}}}":
        raise ValueError(f"'{key}' is a key of debench's own; give the argument another name")
    # The value came from `set`.
    with suppress(ValueError):
        return key, json.loads(label)
    return key, label


def seed_all(generators: Sequence[Any], seed: int) -> None:
    """A generator that came with the function would otherwise draw alike for every dataset."""
    for generator, stream in zip(generators, np.random.SeedSequence(seed).spawn(len(generators))):
        if isinstance(generator, (random.Random, np.random.RandomState)):
            generator.seed(int(stream.generate_state(1)[0]))
        else:
            bits = getattr(generator, "bit_generator", generator)
            bits.state = type(bits)(stream).state
    np.random.seed(seed)
    random.seed(seed)


def call_function(
    parcel: Parcel, role: Role, offered: dict[str, Any], words: Sequence[str], *first: object
) -> Any:
    """Each dataset gets a fresh copy of the function and its values, so that no result depends on
    what the worker did before. Relative paths mean what they do in the session."""
    os.chdir(parcel["folder"])
    function, fixed, attributes, settings = pickle.loads(parcel["function"])
    assign(attributes)
    own = dict(own_value(word, parcel["choices"]) for word in words)
    seed_all(generators_in((function, fixed, own)), offered["seed"])
    offered["rng"] = np.random.default_rng(offered["seed"])
    asked = {name: offered[name] for name in arguments_of(function, role) if name in role.offered}
    with settings.in_force():
        return function(*first, **asked, **fixed, **own)


def serve_method(parcel: Parcel, seed: int, output: Path, words: Sequence[str]) -> None:
    counts_path, samples_path, matrix_path, tested, formula, *own = words
    counts = read_table(Path(counts_path), {"gene": str})
    design = read_table(Path(matrix_path), {"sample": str}).astype(float)
    sheet = read_table(Path(samples_path), str)
    samples = pd.DataFrame(
        {heading: as_covariate(cells, design.columns) for heading, cells in sheet.items()},
        index=sheet.index,
    )
    offered = {
        "samples": samples,
        "group": samples.get("group"),
        "design": design,
        "tested": list(range(design.shape[1] - int(tested), design.shape[1])),
        "formula": formula,
        "seed": seed,
    }
    genes = counts.index
    answer = call_function(parcel, METHOD, offered, own, counts)
    write_table(per_gene(answer, genes, "pvalue", "the method's result"), output)


def serve_simulator(parcel: Parcel, seed: int, output: Path, words: Sequence[str]) -> None:
    replicate, *own = words
    parts = call_function(parcel, SIMULATOR, {"seed": seed, "replicate": int(replicate)}, own)
    if isinstance(parts, tuple):
        parts = dict(zip(("counts", "samples", "truth", "design"), parts))
    if not isinstance(parts, Mapping) or not {"counts", "truth"} <= parts.keys():
        raise TypeError("a simulator must return counts, samples and truth, as a tuple or a dict")
    study = as_study(parts["counts"], parts.get("samples"))
    counts, samples = counts_for_experiment(study), study.samples
    if not isinstance(counts, pd.DataFrame) or not isinstance(samples, pd.DataFrame):
        raise TypeError("a simulator must return the counts and the samples themselves")
    truth = per_gene(parts["truth"], counts.index, "de", "the truth")
    if "de" in truth and not is_numeric(truth["de"].dtype):
        truth = truth.assign(de=truth["de"].astype("boolean").astype("Int8"))
    design = [("design", parts.get("design", "~ group"))]
    write_table(with_gene_column(counts), output / "counts.tsv")
    write_table(with_level_orders(samples), output / "samples.tsv")
    write_table(truth, output / "truth.tsv")
    write_table(pd.DataFrame(design, columns=["key", "value"]), output / "design.tsv")


def serve(parcel: Parcel) -> None:
    def task(_fingerprint: str, role: str, seed: str, output: str, *words: str) -> None:
        work = serve_method if role == METHOD.name else serve_simulator
        work(parcel, int(seed), Path(output).absolute(), words)

    # All that goes to stderr is kept as a note on the task.
    logger.setLevel("WARNING")
    adapter = runpy.run_path(str(FOLDER / "experiments" / "adapters" / "worker.py"))
    libraries = f"NumPy {np.__version__}, pandas {pd.__version__}"
    adapter["serve"](task, version=f"Python {platform.python_version()}, {libraries}")
