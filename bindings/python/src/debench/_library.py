"""The one way into libdebench."""

import ctypes
import numbers
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

import pandas as pd

from . import _abi
from ._abi import Status
from ._errors import BadInputError, Error, FailedError, NoMemoryError
from ._terminal import ProgressBar, tell
from ._text import option_texts, with_tables_named, yaml_text

ERRORS: dict[Status, type[Error]] = {
    Status.BAD_INPUT: BadInputError,
    Status.NO_MEMORY: NoMemoryError,
}
MOST_THREADS = 1024


@dataclass
class Answer:
    status: Status
    message: str
    counts: pd.DataFrame | None
    tables: dict[str, pd.DataFrame]
    cells: tuple[Any, pd.Index] | None  # their counts and their genes

    def error(self) -> Error:
        return ERRORS.get(self.status, FailedError)(self.message)

    def checked(self) -> "Answer":
        if self.status != Status.OK:
            raise self.error()
        return self


def thread_count(threads: int | None) -> int:
    """The library takes 0 for its default."""
    if threads is None:
        return 0
    if not isinstance(threads, numbers.Integral) or not 1 <= threads <= MOST_THREADS:
        raise BadInputError(f"threads must be a whole number from 1 to {MOST_THREADS}")
    return int(threads)


def enter(verb: str, context: _abi.Context, arguments: Sequence[object]) -> Answer:
    pointer = ctypes.POINTER(_abi.Result)()
    function = getattr(_abi.library, f"debench_{verb}")
    status = function(ctypes.byref(context), *arguments, ctypes.byref(pointer))
    try:
        result = pointer.contents
        tables = result.tables[: result.table_count]
        return Answer(
            Status(status),
            _abi.decode(result.message),
            _abi.from_counts(result.counts.contents) if result.counts else None,
            {_abi.decode(table.name): _abi.from_table(table) for table in tables},
            _abi.from_cells(result.cells.contents) if result.cells else None,
        )
    finally:
        _abi.library.debench_free(pointer)


def call(
    verb: str,
    operands: Sequence[object],
    options: Mapping[str, object] | None,
    threads: int | None = None,
    progress: bool | None = None,
    tables: Mapping[str, "pd.DataFrame | _abi.Cells"] | None = None,
) -> Answer:
    """Calls debench_VERB, whose operand may be a path or an experiment's dict. The frames within
    that and within the options join `tables`.

    ctypes drops an exception that is raised in a callback, as KeyboardInterrupt may be at any time.
    So the library is entered from another thread, whose callbacks only queue their news. Whatever
    is raised on this one cancels the work, and goes on its way once the work has stopped.
    """
    held = dict(tables or {})
    arguments = [
        _abi.encode(yaml_text(with_tables_named(operand, "", held)))
        if isinstance(operand, Mapping) else operand
        for operand in operands
    ]
    if options is not None:
        arguments.append(_abi.to_options(option_texts(with_tables_named(options, "", held))))
    news: SimpleQueue[str | tuple[int, int] | None] = SimpleQueue()
    cancelled = threading.Event()
    context = _abi.Context(
        threads=thread_count(threads),
        message=_abi.OnMessage(lambda _, text: news.put(_abi.decode(text))),
        progress=_abi.OnProgress(lambda _, done, total: news.put((done, total))),
        is_cancelled=_abi.IsCancelled(lambda _: cancelled.is_set()),
        option_underscores=True,
    )
    _abi.hold(context, held)
    bar = ProgressBar(progress)
    with ThreadPoolExecutor(1, "debench") as thread:
        try:
            work = thread.submit(enter, verb, context, arguments)
            work.add_done_callback(lambda _: news.put(None))
            while (item := news.get()) is not None:
                if isinstance(item, str):
                    bar.remove()
                    tell(item)
                else:
                    bar.show(*item)
        finally:
            cancelled.set()
            bar.remove()
    return work.result()


def catalogue() -> dict[str, pd.DataFrame]:
    """Gives the frames "methods", "simulators", "options", "experiments" and "build"."""
    return call("list", [], None).checked().tables
