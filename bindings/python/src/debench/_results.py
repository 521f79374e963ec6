"""The folders that experiments are run into."""

import atexit
import os
import shutil
import tempfile
import warnings
import webbrowser
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from ._abi import Status, encode
from ._errors import BadInputError, CheckWarning
from ._library import Answer, call
from ._text import PathLike, is_path, scalar_text

Results: TypeAlias = "pd.DataFrame | PathLike"

# Each with the process that made it, as a forked child inherits this.
temporary_folders: dict[Path, int] = {}


def temporary_folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="debench-results-")).absolute()
    temporary_folders[folder] = os.getpid()
    return folder


@atexit.register
def remove_temporary_folders() -> None:
    for folder, owner in temporary_folders.items():
        if owner == os.getpid():
            shutil.rmtree(folder, ignore_errors=True)


def folder_of(results: Results) -> Path:
    folder = results if is_path(results) else getattr(results, "attrs", {}).get("folder")
    if folder is None:
        raise BadInputError("results must be what run or check gave, or the folder that they wrote")
    return Path(scalar_text(folder)).absolute()


def with_folder(table: pd.DataFrame, folder: Path) -> pd.DataFrame:
    table.attrs["folder"] = str(folder)
    return table


def has_verdicts(answer: Answer) -> bool:
    """Whether a check or a search ran to its end, and did not pass."""
    is_judged = not answer.tables.keys().isdisjoint({"check_results", "failures"})
    return is_judged and answer.status in (Status.FAILED, Status.INCONCLUSIVE)


def failures_of(answer: Answer, folder: Path) -> pd.DataFrame:
    if answer.status != Status.OK:
        warnings.warn(answer.message, CheckWarning, stacklevel=3)
    return with_folder(answer.tables["failures"], folder)


def call_on_folder(verb: str, folder: Path, options: dict[str, object]) -> Answer:
    return call(verb, [encode(str(folder))], options).checked()


def query(results: Results, sql: str = "metric_summary") -> pd.DataFrame:
    """Gives a view of the store, or the rows of one SELECT.

    `results` is what `run` or `check` gave, or their folder. For a folder of experiments, the rows
    of each are joined, with the column "experiment".
    """
    folder = folder_of(results)
    if sql == "metric_summary":
        # The store's order depends on which tasks ended first.
        sql = f"SELECT * FROM {sql} ORDER BY scenario, method, metric, threshold"
    return with_folder(call_on_folder("query", folder, {"sql": sql}).tables["rows"], folder)


def finding(results: Results) -> str:
    """Says in words what a run found, as the report and the program do."""
    rows = query(results, "finding")
    titles = [f"{name}: " for name in rows.get("experiment", [])] or [""] * len(rows)
    return "\n".join(title + text for title, text in zip(titles, rows["text"]))


def report(results: Results, *, browse: bool = True, **further: object) -> Path:
    """Writes the report, opens it in the browser, and gives its path. Takes pdf and png too."""
    folder = folder_of(results)
    call_on_folder("report", folder, further)
    page = folder / ("report.html" if (folder / "results.sqlite").exists() else "index.html")
    if browse:
        # A script may end before the browser has read the page.
        temporary_folders.pop(folder, None)
        webbrowser.open(page.as_uri())
    return page


def export_results(results: Results, format: str, out: PathLike, **further: object) -> None:
    """Writes the results to `out`, in a format of `debench export`."""
    call_on_folder("export", folder_of(results), {"format": format, "out": out, **further})


def merge_results(parts: Iterable[Results], out: PathLike, **further: object) -> pd.DataFrame:
    """Joins the results of shards in the folder `out`, and gives what `run` or `search` would."""
    further.update(part=[folder_of(part) for part in parts], out=out)
    answer = call("merge", [], further)
    if not has_verdicts(answer):
        answer.checked()
    return failures_of(answer, folder_of(out)) if "failures" in answer.tables else query(out)
