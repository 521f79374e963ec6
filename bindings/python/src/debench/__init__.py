"""Tests of RNA-seq differential-expression methods.

`analyze`, `fit`, `normalize` and `enrich` work on one table, and `pseudobulk` on single cells.
`simulate`, `run`, `check` and `search` take an experiment, in which a method or a simulator may be
a Python function.
`debench.testing` has assertions for a package's own tests.

Further keyword arguments are the flags of the debench program's command of the same name, with _
for -. Notices go to the logger "debench". Every call releases the GIL, and stops on Ctrl-C.
"""

from ._abi import library
from ._errors import BadInputError, CheckWarning, Error, FailedError, NoMemoryError
from ._experiments import CellDataset, Dataset, check, run, search, simulate
from ._library import catalogue
from ._results import export_results, finding, merge_results, query, report
from ._tables import Sums, analyze, enrich, fit, normalize, pseudobulk

__version__: str = library.debench_version().decode()

__all__ = [
    "BadInputError",
    "CellDataset",
    "CheckWarning",
    "Dataset",
    "Error",
    "FailedError",
    "NoMemoryError",
    "Sums",
    "analyze",
    "catalogue",
    "check",
    "enrich",
    "export_results",
    "finding",
    "fit",
    "merge_results",
    "normalize",
    "pseudobulk",
    "query",
    "report",
    "run",
    "search",
    "simulate",
]
