"""What the session has assigned to the modules, classes and functions that a function reaches.

A pickle holds these by their names, so a worker would have them as they are once imported. Each
attribute that the function may read is therefore sent too, and assigned if the worker's differs.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ._fingerprint import PLAIN, fingerprint, is_installed, names_used, parts_of

# _session.py carries the settings of these.
FOUNDATIONS = {*sys.stdlib_module_names, "numpy", "pandas", __package__}
PARTS_OF_FUNCTION = "__code__", "__defaults__", "__kwdefaults__"
ABSENT = "<absent>"

# What could not be sent is compared only before a worker has used it.
found_alike: set[str] = set()


class Attribute(NamedTuple):
    owner: Any
    name: str
    digest: str
    is_sent: bool
    value: object
    temporary: str | None


def temporary_entry(value: object) -> str | None:
    """The entry of the temporary folder that a path or a file lies in."""
    path = value if isinstance(value, (str, Path)) else getattr(value, "name", None)
    folder = tempfile.gettempdir() + os.sep
    if not isinstance(path, (str, Path)) or not str(path).startswith(folder):
        return None
    return str(path).removeprefix(folder).partition(os.sep)[0]


def is_importable(module: ModuleType) -> bool:
    """Not so for one that was loaded from a path, as pytest may load a test's."""
    package = module.__name__.partition(".")[0]
    return any(finder.find_spec(package, None) for finder in sys.meta_path)


def module_name(owner: Any) -> str:
    return str(owner.__name__ if isinstance(owner, ModuleType) else owner.__module__)


def full_name(owner: Any) -> str:
    is_module = isinstance(owner, ModuleType)
    return module_name(owner) + ("" if is_module else f".{owner.__qualname__}")


def is_found_by_name(value: Any) -> bool:
    """Otherwise a pickle holds the whole of it."""
    if not isinstance(value, (ModuleType, FunctionType, type)):
        return False
    module = sys.modules.get(module_name(value))
    if module is None or module.__name__ == "__main__":
        return False
    found: object = module
    for step in [] if isinstance(value, ModuleType) else value.__qualname__.split("."):
        found = getattr(found, step, None)
    return getattr(found, "__func__", found) is value


def digest_of(value: object) -> str:
    """What has a name counts only by that, as its attributes have digests of their own."""
    return fingerprint(
        value, lambda part: [full_name(part)] if is_found_by_name(part) else parts_of(part)
    )


def is_plain_data(value: Any) -> bool:
    if type(value) in (list, tuple, set, frozenset, dict):
        return all(map(is_plain_data, value.items() if type(value) is dict else value))
    return type(value) in PLAIN


def words_in(code: CodeType) -> Iterator[str]:
    """The names and the texts, as getattr takes a text."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from words_in(constant)
        elif isinstance(constant, str):
            yield constant


def modules_imported_by(function: FunctionType) -> Iterator[ModuleType]:
    """Within its body. Each name is tried as an absolute one, and as one of its own package."""
    package = function.__globals__.get("__package__")
    for name in names_used(function.__code__, ("IMPORT_NAME",)):
        names = [name, name.partition(".")[0]]
        names += [resolve_name(f".{name}", package)] if package else []
        yield from (sys.modules[each] for each in names if each in sys.modules)


class Reach:
    """All that a value leads to: the `attributes`; the `words` and the `functions` of the user's
    own code; and the `packages` that it uses."""

    def __init__(self, root: object) -> None:
        self.attributes: dict[tuple[str, str], tuple[object, object]] = {}
        self.words: set[str] = set()
        self.functions: list[FunctionType] = []
        self.packages: set[str] = set()
        self.waiting = [root]
        seen: dict[int, object] = {}
        while self.waiting:
            value = self.waiting.pop()
            if id(value) not in seen:
                seen[id(value)] = value
                self.visit(value)

    def visit(self, value: object) -> None:
        if isinstance(value, (FunctionType, type)):
            self.packages.add(module_name(value))
        if isinstance(value, str):
            self.words.add(value)
        elif not isinstance(value, (ModuleType, FunctionType, type)):
            self.waiting += parts_of(value)
        elif module_name(value).partition(".")[0] in FOUNDATIONS:
            return
        elif isinstance(value, FunctionType):
            self.visit_function(value)
        elif isinstance(value, type):
            self.waiting += value.__bases__
            self.add_members(value, vars(value), module_name(value))
        elif not is_installed(value.__name__):
            # It is passed around, so nothing tells which of its members are read.
            self.add_members(value, vars(value), value.__name__)

    def visit_function(self, function: FunctionType) -> None:
        home, scope = function.__module__, function.__globals__
        words = set(words_in(function.__code__))
        values = [scope[name] for name in words & scope.keys()]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # the variable is not set yet
                values.append(cell.cell_contents)
                self.follow(values[-1], home)
        if not is_installed(home):
            self.words |= words
            values += modules_imported_by(function)
            self.functions.append(function)
            self.packages.update(names_used(function.__code__, ("IMPORT_NAME",)))
            self.packages.update(each.__name__ for each in values if isinstance(each, ModuleType))
            for name in PARTS_OF_FUNCTION:
                self.add(function, name, getattr(function, name), home)
        # A decorator keeps its own workings among a function's members.
        is_wrapper = hasattr(function, "__wrapped__")
        for name, value in vars(function).items():
            if not is_wrapper or is_plain_data(value):
                self.add(function, name, value, home)
        self.follow(getattr(function, "__wrapped__", None), home)
        module = sys.modules.get(scope.get("__name__", ""))
        for name in words & scope.keys():
            self.add(module if module and vars(module) is scope else None, name, scope[name], home)
        self.add_modules(values, words, home)

    def add_modules(self, values: list[Any], words: set[str], home: str) -> None:
        """Of the modules among `values`, and of those within them, the members that `words` has."""
        seen = set()
        while values:
            module = values.pop()
            if isinstance(module, ModuleType) and module not in seen:
                seen.add(module)
                if module.__name__.partition(".")[0] not in FOUNDATIONS:
                    names = words & vars(module).keys()
                    self.add_members(module, names, home)
                    values += [vars(module)[name] for name in names]

    def add_members(self, owner: object, names: Iterable[str], home: str) -> None:
        for name in names:
            self.add(owner, name, vars(owner)[name], home)

    def add(self, owner: object, name: str, value: object, home: str) -> None:
        """Of an installed package, only what looks like a setting is taken: its private values and
        its objects may be parts of the process."""
        is_pythons_own = name.startswith("__") and name not in PARTS_OF_FUNCTION
        if is_pythons_own and not isinstance(value, FunctionType):
            return
        self.follow(value, home)
        if not is_found_by_name(owner):
            return
        is_setting = not name.startswith("_") and is_plain_data(value)
        if is_setting or not is_installed(module_name(owner)):
            self.attributes[full_name(owner), name] = owner, value

    def follow(self, value: object, home: str) -> None:
        """The code of an installed package is followed only within its module."""
        is_code = isinstance(value, (FunctionType, type))
        if not isinstance(value, ModuleType) and (
            not is_installed(home) or is_code and module_name(value) == home
        ):
            self.waiting.append(value)

    def to_send(self, can_be_sent: Callable[[object], bool]) -> list[Attribute]:
        """They come in the same order in every session."""
        sent = []
        for (_, name), (owner, value) in sorted(self.attributes.items()):
            if is_importable(sys.modules[module_name(owner)]):
                is_sent = can_be_sent(value)
                sent.append(Attribute(owner, name, digest_of(value), is_sent,
                                      value if is_sent else None, temporary_entry(value)))
        return sent


def may_stay(attribute: Attribute) -> bool:
    owner, name = attribute.owner, attribute.name
    own = getattr(owner, name) if name in PARTS_OF_FUNCTION else vars(owner).get(name, ABSENT)
    # A worker has a temporary folder of its own. In the session's, they would overwrite each other.
    if attribute.temporary and (entry := temporary_entry(own)):
        return entry == attribute.temporary or Path(tempfile.gettempdir(), entry).exists()
    return digest_of(own) == attribute.digest


def assign(attributes: list[Attribute]) -> None:
    """In a worker, this also undoes what an earlier dataset changed."""
    for attribute in attributes:
        if attribute.is_sent and not may_stay(attribute):
            setattr(attribute.owner, attribute.name, attribute.value)
    for attribute in attributes:
        name = f"{full_name(attribute.owner)}.{attribute.name}"
        if not attribute.is_sent and name not in found_alike:
            if not may_stay(attribute):
                raise ValueError(
                    f"the session has changed {name}, which cannot be sent to a worker; set it "
                    "back to what it was on import, and let the function make it"
                )
            found_alike.add(name)
