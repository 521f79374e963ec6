"""Runs in the Python processes that the library starts, one for each thread and function."""

import ctypes
import json
import os
import pickle
import random
import runpy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._abi import FOLDER, Cells, encode, to_table
from ._cells import as_cells
from ._experiments import CellDataset
from ._fingerprint import generators_in
from ._functions import METHOD, SIMULATOR, Role, arguments_of, asked_of_cells
from ._library import call
from ._modules import assign
from ._study import as_study, sheet_of
from ._tables import counts_for_experiment
from ._terminal import logger
from ._text import is_list

Parcel = Mapping[str, Any]


def table_of_answer(answer: Any, heading: str, what: str) -> pd.DataFrame:
    if isinstance(answer, Mapping) and not any(map(is_list, answer.values())):
        answer = pd.Series(answer)
    if isinstance(answer, (pd.DataFrame, Mapping)):
        return pd.DataFrame(answer)
    if np.ndim(answer) != 1:
        raise TypeError(
            f"{what} must be a value for each gene, or a data frame, not {type(answer).__name__}"
        )
    return pd.DataFrame({heading: answer})


def give_tables(output: Path, **tables: "pd.DataFrame | Cells") -> None:
    call("answer", [encode(str(output))], {}, tables=tables).checked()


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
    arguments = arguments_of(function, role)
    names = {*role.offered, *asked_of_cells(arguments, {*fixed, *own})}
    asked = {name: offered[name] for name in arguments if name in names}
    with settings.in_force():
        return function(*first, **asked, **fixed, **own)


def serve_method(parcel: Parcel, seed: int, output: Path, words: Sequence[str]) -> None:
    path, tested, formula, *own = words
    task = call("task", [encode(path)], {}).checked()
    samples, design = sheet_of(task.tables["samples"]), task.tables["design"].set_index("sample")
    offered: dict[str, Any] = {
        "samples": samples,
        "group": samples.get("group"),
        "design": design,
        "tested": list(range(design.shape[1] - int(tested), design.shape[1])),
        "formula": formula,
        "seed": seed,
    }
    counts = task.counts
    if task.cells:
        counts, offered["genes"] = task.cells
        cells = offered["cells"] = task.tables["cells"].set_index("cell")
        offered["group"] = cells.get("group")
        offered["design"] = design.loc[cells["sample"]].set_axis(cells.index)
    answer = call_function(parcel, METHOD, offered, own, counts)
    give_tables(output, result=table_of_answer(answer, "pvalue", "the method's result"))


def gives_cells(parts: Mapping[str, Any]) -> bool:
    """An AnnData of samples names each once."""
    samples = getattr(parts["counts"], "obs", {}).get("sample")
    return parts.get("cells") is not None or (samples is not None and not samples.is_unique)


def tables_of_cells(parts: Mapping[str, Any]) -> dict[str, "pd.DataFrame | Cells"]:
    annotation, samples = parts.get("cells"), parts.get("samples")
    cells = as_cells(parts["counts"], annotation, None, parts.get("genes"))
    if annotation is not None:
        cells.annotation = ctypes.pointer(to_table("cells", pd.DataFrame(annotation)))
    return {"counts": cells} if samples is None else {"counts": cells, "samples": samples}


def tables_of_samples(parts: Mapping[str, Any]) -> dict[str, "pd.DataFrame | Cells"]:
    study = as_study(parts["counts"], parts.get("samples"))
    counts, samples = counts_for_experiment(study), study.samples
    if not isinstance(counts, pd.DataFrame) or not isinstance(samples, pd.DataFrame):
        raise TypeError("a simulator must return the counts and the samples themselves")
    return {"counts": counts, "samples": samples}


def serve_simulator(parcel: Parcel, seed: int, output: Path, words: Sequence[str]) -> None:
    replicate, *own = words
    parts = call_function(parcel, SIMULATOR, {"seed": seed, "replicate": int(replicate)}, own)
    if isinstance(parts, tuple):
        names = "counts", "samples", "truth", "design"
        parts = dict(zip(parts._fields if isinstance(parts, CellDataset) else names, parts))
    if not isinstance(parts, Mapping) or not {"counts", "truth"} <= parts.keys():
        raise TypeError("a simulator must return counts, samples and truth, as a tuple or a dict")
    truth = table_of_answer(parts["truth"], "de", "the truth")
    design = pd.DataFrame({"key": ["design"], "value": [parts.get("design", "~ group")]})
    tables = tables_of_cells(parts) if gives_cells(parts) else tables_of_samples(parts)
    give_tables(output, **tables, truth=truth, design=design)


def serve(parcel: Parcel) -> None:
    def task(_fingerprint: str, role: str, seed: str, output: str, *words: str) -> None:
        work = serve_method if role == METHOD.name else serve_simulator
        work(parcel, int(seed), Path(output).absolute(), words)

    # All that goes to stderr is kept as a note on the task.
    logger.setLevel("WARNING")
    adapter = runpy.run_path(str(FOLDER / "experiments" / "adapters" / "worker.py"))
    adapter["serve"](task, version=parcel["versions"])
