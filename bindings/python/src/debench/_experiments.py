"""The functions that take an experiment."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from ._abi import Status, encode
from ._errors import BadInputError, CheckWarning, FailedError
from ._functions import Parcels
from ._library import Answer, call
from ._results import Results, failures_of, folder_of, has_verdicts, query
from ._results import temporary_folder, with_folder
from ._staging import Stage
from ._study import sheet_of
from ._text import PathLike, is_path, scalar_text

Experiment: TypeAlias = Mapping[str, Any] | PathLike


class Dataset(NamedTuple):
    """What `simulate` gives, and what a simulator of your own may return."""

    counts: pd.DataFrame
    samples: pd.DataFrame
    truth: pd.DataFrame


class CellDataset(NamedTuple):
    """The same of single cells. The counts are a sparse matrix of `genes` by `cells`."""

    counts: Any
    cells: pd.DataFrame
    genes: pd.Index
    samples: pd.DataFrame
    truth: pd.DataFrame


def call_on_experiment(
    verb: str,
    experiment: Experiment,
    overrides: Mapping[str, Any] | None,
    options: dict[str, object],
    threads: int | None,
    progress: bool | None = None,
) -> Answer:
    if not isinstance(experiment, Mapping) and not is_path(experiment):
        raise BadInputError(
            "an experiment is a dict, the path of a YAML file or the name of an installed one"
        )
    stage = Stage(Parcels())
    operand = (
        stage.keys(experiment) if isinstance(experiment, Mapping)
        else encode(scalar_text(experiment))
    )
    options["set"] = stage.keys(overrides) if isinstance(overrides, Mapping) else overrides
    with stage.parcels.offered():
        return call(verb, [operand], options, threads, progress)


def simulate(
    experiment: Experiment,
    scenario: str | None = None,
    replicate: int | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    threads: int | None = None,
    **further: object,
) -> Dataset | CellDataset:
    """Draws exactly the dataset that `run` uses. `experiment` may also be the dict of one scenario.

    `scenario` is needed if there are several, and `replicate` counts from 1. With `out`, the
    dataset is written to that folder too.
    """
    if isinstance(experiment, Mapping):
        # The library reads a whole experiment, though it runs no method here.
        keys = {"scenarios": experiment} if "simulator" in experiment else experiment
        experiment = {"methods": "all", **keys}
    given: dict[str, object] = {"scenario": scenario, "replicate": replicate, **further}
    if given.get("out") is not None:
        call_on_experiment("simulate", experiment, set, dict(given), threads).checked()
    given["out"] = None
    answer = call_on_experiment("simulate", experiment, set, given, threads).checked()
    samples, truth = sheet_of(answer.tables["samples"]), answer.tables["truth"].set_index("gene")
    if answer.cells:
        counts, genes = answer.cells
        return CellDataset(counts, answer.tables["cells"].set_index("cell"), genes, samples, truth)
    assert answer.counts is not None
    return Dataset(answer.counts, samples, truth)


def run_into(
    verb: str,
    experiment: Experiment,
    out: PathLike | None,
    options: dict[str, Any],
) -> tuple[Answer, Path]:
    """Raises unless the call succeeded, or gave verdicts. `options` may hold set, threads and
    progress."""
    folder = temporary_folder() if out is None else folder_of(out)
    # In a temporary folder the report waits until it is asked for, unless an index may link to it.
    may_be_several = is_path(experiment) and not Path(experiment).is_file()
    given: dict[str, Any] = {"no_report": out is None and not may_be_several}
    given.update(options, out=folder)
    overrides, threads, progress = (given.pop(key, None) for key in ("set", "threads", "progress"))
    answer = call_on_experiment(verb, experiment, overrides, given, threads, progress)
    if answer.status == Status.OK or has_verdicts(answer):
        return answer, folder
    error = answer.error()
    if isinstance(error, FailedError):
        error.folder = folder
    raise error


def run(
    experiment: Experiment,
    out: PathLike | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **further: object,
) -> pd.DataFrame:
    """Runs every method on every dataset, and gives the mean and Monte Carlo error of each metric.

    Pass that frame to `report` or `query` for the rest.

    experiment  A dict, a YAML file, a folder of them, or the name of an installed one. In a dict, a
                method or a simulator may be a function, and a table may be a frame.
    out         The folder for the results, in which a later run computes only what is missing or
                has changed. By default it is a temporary one.
    set         Overrides keys of the experiment, such as {"replicates": 200}.
    progress    Whether to show a bar; by default, on a terminal or in a notebook.
    further     Such as data, shard, pdf and png.
    """
    given: dict[str, Any] = {"set": set, "threads": threads, "progress": progress, **further}
    return query(run_into("run", experiment, out, given)[1])


def judge(
    experiment: Experiment,
    out: PathLike | None = None,
    baseline: "Results | None" = None,
    **options: object,
) -> tuple[pd.DataFrame, str]:
    """Gives the verdicts, and what is wrong unless they all passed."""
    options["baseline"] = None if baseline is None else folder_of(baseline)
    answer, folder = run_into("check", experiment, out, options)
    return with_folder(answer.tables["check_results"], folder), answer.message


def check(
    experiment: Experiment,
    out: PathLike | None = None,
    baseline: "Results | None" = None,
    *,
    set: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **further: object,
) -> pd.DataFrame:
    """Runs an experiment as `run` does, and gives the verdict on each of its checks.

    It warns with CheckWarning unless they all pass. `baseline` is an earlier run, against which to
    look for losses.
    """
    verdicts, trouble = judge(
        experiment, out, baseline, set=set, threads=threads, progress=progress, **further
    )
    if trouble:
        warnings.warn(trouble, CheckWarning, stacklevel=2)
    return verdicts


def search(
    experiment: Experiment,
    out: PathLike | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **further: object,
) -> pd.DataFrame:
    """Searches the settings under each scenario's "vary" for failures of the checks, and gives a
    row for each that it confirms. It warns with CheckWarning unless it clears every method.

    `search("hard-cases", set={"methods": [my_test]})` tries a function on the shipped space. The
    arguments are those of `run`.
    """
    given: dict[str, Any] = {"set": set, "threads": threads, "progress": progress, **further}
    return failures_of(*run_into("search", experiment, out, given))
