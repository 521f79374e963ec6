"""A Python function in an experiment becomes the command of a worker, which _worker.py is.

The words of a command are part of what its results are filed under, and of a simulator's seeds. So
they hold no path. They hold the function's fingerprint, which names a file in one of the folders
that the environment lists.
"""

import inspect
import json
import os
import pickle
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ._errors import BadInputError, Error
from ._fingerprint import fingerprint
from ._modules import Attribute, Reach, is_importable
from ._provenance import source_of, versions_of
from ._session import current_settings, variables_named
from ._text import is_list, is_scalar, scalar_text


class Role(NamedTuple):
    name: str
    by_position: int  # the first arguments, which get their values whatever they are called
    offered: tuple[str, ...]  # the arguments that a function may ask for
    inputs: tuple[str, ...]


METHOD = Role(
    "method", 1, ("samples", "group", "design", "tested", "formula", "seed", "rng"),
    ("{counts}", "{tested}"),
)
SIMULATOR = Role("simulator", 0, ("seed", "rng", "replicate"), ("{replicate}",))

LAUNCHER = ("sh", "-c", 'exec "$DEBENCH_PYTHON" "$DEBENCH_PYTHON_START" "$@"', "python-worker")

# Calls on several threads share the environment, and cloudpickle's registry.
lock = threading.RLock()
folders_in_use: list[str] = []


def name_of(function: object) -> str:
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def arguments_of(function: Callable[..., object], role: Role) -> dict[str, inspect.Parameter]:
    """Those that go by name."""
    signature = inspect.signature(function)
    try:
        taken = signature.bind_partial(*[None] * role.by_position).arguments
    except TypeError:
        raise BadInputError(f"{name_of(function)} needs an argument for the counts") from None
    gatherers = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    return {
        name: argument
        for name, argument in signature.parameters.items()
        if name not in taken and argument.kind not in gatherers
    }


def asked_of_cells(arguments: Mapping[str, inspect.Parameter], given: set[str]) -> set[str]:
    """With a default or a value, an argument of one of these names is the function's own."""
    names = {"cells", "genes"}.intersection(arguments) - given
    return {name for name in names if arguments[name].default is arguments[name].empty}


def label_of(value: Any) -> str:
    """How a value is written in the experiment, and so in the names of a sweep."""
    if value is None or is_scalar(value):
        return "None" if value is None else scalar_text(value)
    if isinstance(value, (list, tuple)) and value and all(map(is_scalar, value)):
        return "x".join(map(scalar_text, value))
    return f"{name_of(value)}-{fingerprint(value)[:8]}"


def pickled(value: object, function: Callable[..., object]) -> bytes:
    try:
        import cloudpickle
    except ImportError:
        raise Error(
            "running a Python function needs cloudpickle: pip install cloudpickle, "
            "or apt-get install python3-cloudpickle"
        ) from None
    module = inspect.getmodule(getattr(function, "func", function))
    must_travel = module and module.__name__ != "__main__" and not is_importable(module)
    with lock:
        if must_travel:
            cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(value))
        except Exception as cause:  # an object's own way to pickle may raise anything
            raise BadInputError(
                f"{name_of(function)} uses something that cannot be sent to a worker: {cause}"
            ) from cause
        finally:
            if must_travel:
                cloudpickle.unregister_pickle_by_value(module)


def attributes_in(reach: Reach, function: Callable[..., object]) -> list[Attribute]:
    def can_be_sent(value: object) -> bool:
        with suppress(BadInputError):
            return bool(pickled(value, function))
        return False

    return reach.to_send(can_be_sent)


class Parcels:
    """The functions of one call."""

    def __init__(self) -> None:
        self.by_fingerprint: dict[str, dict[str, Any]] = {}

    def serve(
        self, entry: dict[str, Any], function: Callable[..., object], role: Role
    ) -> dict[str, Any]:
        """Gives the entry with a command that serves the function. The entry's keys that are
        arguments of the function reach it, as the Python values that they are here."""
        arguments = arguments_of(function, role)
        sweep, vary = (
            dict(entry[name]) if isinstance(entry.get(name), Mapping) else {}
            for name in ("sweep", "vary")
        )
        fixed: dict[str, object] = {}
        choices: dict[str, object] = {}
        words = []
        of_cells = asked_of_cells(arguments, {*entry, *sweep, *vary}) if role is METHOD else set()
        if "cells" in of_cells:
            entry = {**entry, "takes_cells": True}
        for key, argument in arguments.items():
            if key in role.offered or (key in of_cells and entry.get("takes_cells")):
                continue
            name, section = ("vary", vary) if key in vary else ("sweep", sweep)
            if isinstance(vary.get(key), Mapping):
                values = []  # the library picks the numbers of a range
            elif is_list(section.get(key)):
                values = list(section[key])
                section[key] = [label_of(value) for value in values]
                entry = {**entry, name: section, key: None}
            elif is_scalar(entry.get(key)):
                values = [entry[key]]
            elif key in entry:
                fixed[key] = entry.pop(key)
                continue
            elif argument.default is argument.empty:
                raise BadInputError(
                    f"the argument '{key}' of {name_of(function)} has no value; give it one beside "
                    f"the function, or ask for one of: {', '.join(role.offered)}"
                )
            else:
                continue
            choices.update({f"{key}={label_of(value)}": value for value in values})
            words.append(f"{key}={{{key}}}")
        # The library refuses a random effect to a command that is not told the formula.
        formula = ["{design}" if "formula" in arguments else ""] if role is METHOD else []
        reach = Reach((function, fixed))
        name = self.add(function, reach, role, fixed, choices)
        command = [*LAUNCHER, name, role.name, "{seed}", "{output}", *role.inputs, *formula, *words]
        return {"worker": True, **entry, "command": command, "typed_tables": True,
                "source_code": source_of(function, reach)}

    def add(
        self,
        function: Callable[..., object],
        reach: Reach,
        role: Role,
        fixed: dict[str, object],
        choices: dict[str, object],
    ) -> str:
        settings = current_settings()
        attributes = attributes_in(reach, function)
        parcel = pickled((function, fixed, attributes, settings), function)
        name = fingerprint((function, fixed))
        if variables := variables_named(reach.words):
            name = fingerprint((name, variables))
        # A simulator's seeds must not depend on a machine's locale. The library files its results
        # under its first dataset too, which shows what the rest of the session's state does to it.
        if role is METHOD:
            digests = [attribute.digest for attribute in attributes]
            name = fingerprint((name, digests, settings.fingerprint()))
        # Entries that differ only in plain or swept values share a fingerprint.
        saved = self.by_fingerprint.setdefault(name, {"function": parcel, "choices": {}})
        saved["versions"] = versions_of(reach)
        for word, value in choices.items():
            choice = value, attributes_in(Reach(value), function)
            saved["choices"][word] = pickled(choice, function)
        return name

    @contextmanager
    def offered(self) -> Iterator[None]:
        """Meanwhile, the workers that the library starts can find the functions."""
        if not self.by_fingerprint:
            yield
            return
        folder = Path(tempfile.mkdtemp(prefix="debench-")).resolve()
        session = {"path": [os.path.abspath(entry) for entry in sys.path], "folder": os.getcwd()}
        try:
            with lock:
                folders_in_use.append(str(folder))
                os.environ.update(
                    DEBENCH_PYTHON=sys.executable,
                    DEBENCH_PYTHON_START=str(Path(__file__).with_name("_start.py")),
                    DEBENCH_PYTHON_FUNCTIONS=json.dumps(folders_in_use),
                )
            for name, saved in self.by_fingerprint.items():
                (folder / name).write_bytes(pickle.dumps({**saved, **session}))
            yield
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with lock:
                folders_in_use.remove(str(folder))
                os.environ["DEBENCH_PYTHON_FUNCTIONS"] = json.dumps(folders_in_use)
