"""A hash of a function's code and of the values that it uses, which is the same in every session.

A pickle is not: it holds file names and line numbers, and the order of sets. What belongs to an
installed package counts only by its name. The library notices a change there by itself, when it
repeats a stored task.
"""

import copyreg
import dis
import hashlib
import random
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

INSTALLED = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
PLAIN = (type(None), bool, int, float, complex, str, bytes)
# Their states do not count, as a worker seeds them for each dataset.
GENERATORS = (np.random.Generator, np.random.BitGenerator, np.random.RandomState, random.Random)


def is_installed(module: str | None) -> bool:
    if module is None or module == "__main__" or module not in sys.modules:
        return False
    path = getattr(sys.modules[module], "__file__", None)
    return module.partition(".")[0] == __package__ or path is None or path.startswith(INSTALLED)


def names_used(code: CodeType, operations: tuple[str, ...]) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_used(constant, operations)


def members_used(value: object, attributes: list[str], within: tuple[object, ...] = ()) -> object:
    """Stands for a module of the user's own by those of its members that the code may reach."""
    if not isinstance(value, ModuleType) or is_installed(value.__name__) or value in within:
        return value
    members = vars(value)
    return [
        members_used(members[name], attributes, (*within, value))
        for name in attributes
        if name in members
    ]


def parts_of_function(function: FunctionType) -> list[object]:
    code, scope = function.__code__, function.__globals__
    values = [scope.get(name) for name in names_used(code, ("LOAD_GLOBAL", "LOAD_NAME"))]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the variable is not set yet
            values.append(cell.cell_contents)
    attributes = list(names_used(code, ("LOAD_ATTR", "LOAD_METHOD")))
    used = [members_used(value, attributes) for value in values]
    return [code, function.__defaults__, function.__kwdefaults__, used]


def parts_of(value: Any) -> list[object]:
    if type(value) in PLAIN or isinstance(value, GENERATORS):
        return []
    if type(value) in (list, tuple):
        return list(value)
    if type(value) is dict:
        return [part for item in value.items() for part in item]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, (FunctionType, type)):
        if is_installed(value.__module__) and "<" not in value.__qualname__:
            return [value.__module__, value.__qualname__]
        if isinstance(value, FunctionType):
            return parts_of_function(value)
        # Python itself adds some members, such as __slotnames__ when an instance is pickled.
        members = [
            (name, member)
            for name, member in vars(value).items()
            if callable(member) or not name.startswith("__")
        ]
        return [value.__bases__, members]
    if hasattr(value, "__wrapped__") or isinstance(value, property):
        return [value.fget if isinstance(value, property) else value.__wrapped__]
    if isinstance(value, np.ndarray) and type(value) is np.ndarray:
        contents = value.tolist() if value.dtype.hasobject else value.tobytes()
        return [str(value.dtype), value.shape, contents]
    if isinstance(value, pd.DataFrame):
        return [value.index, [(name, column.array) for name, column in value.items()]]
    try:
        reduce = copyreg.dispatch_table.get(type(value))
        recipe = reduce(value) if reduce else value.__reduce_ex__(4)
    except Exception:  # such as a lock, which an imported module may hold
        return []
    return [list(part) if isinstance(part, Iterator) else part for part in recipe]


def generators_in(root: object) -> list[object]:
    seen: dict[int, object] = {}
    waiting = [root]
    while waiting:
        value = waiting.pop()
        if id(value) not in seen:
            seen[id(value)] = value
            waiting += parts_of(value)
    return [value for value in seen.values() if isinstance(value, GENERATORS)]


def fingerprint(root: object, parts: Callable[[object], list[object]] = parts_of) -> str:
    # The values are kept too, so that no id is used again.
    known: dict[int, tuple[object, bytes]] = {}

    def digest(value: object) -> bytes:
        if type(value) in PLAIN:
            written = b"b" + value if type(value) is bytes else ascii(value).encode()
            return hashlib.sha256(written).digest()
        if id(value) not in known:
            known[id(value)] = value, b"itself"
            if isinstance(value, (set, frozenset)):
                digests = sorted(map(digest, value))
            else:
                digests = list(map(digest, parts(value)))
            whole = hashlib.sha256(type(value).__name__.encode() + b"".join(digests))
            known[id(value)] = value, whole.digest()
        return known[id(value)][1]

    return digest(root).hex()[:32]
