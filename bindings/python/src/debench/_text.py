"""Python's values as the text that the library reads: options, experiments and names."""

import ctypes
import json
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeGuard

import numpy as np
import pandas as pd

from ._errors import BadInputError

PathLike: TypeAlias = str | os.PathLike[str]


def is_path(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, (str, os.PathLike))


def is_scalar(value: object) -> bool:
    return isinstance(value, (numbers.Real, np.bool_)) or is_path(value)


def number_text(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def scalar_text(value: object) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return number_text(float(value))
    if not is_path(value):
        raise BadInputError(f"a {type(value).__name__} cannot be the value of an option")
    text = os.fspath(value)
    # A formula starts with ~ too.
    return os.path.expanduser(text) if text.startswith("~/") else text


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))


def as_texts(value: object) -> object:
    if isinstance(value, Mapping):
        return {scalar_text(key): as_texts(item) for key, item in value.items() if item is not None}
    return [as_texts(item) for item in value] if is_list(value) else scalar_text(value)


def with_tables_named(value: Any, key: str, tables: dict[str, Any]) -> Any:
    """Moves each frame and each matrix of cells within the value to `tables`, and leaves its name
    there in its place."""
    if isinstance(value, (pd.DataFrame, ctypes.Structure)):
        name = f"<{key}>" + (f" {len(tables)}" if f"<{key}>" in tables else "")
        tables[name] = value
        return name
    if isinstance(value, Mapping):
        return {own: with_tables_named(item, own, tables) for own, item in value.items()}
    return [with_tables_named(item, key, tables) for item in value] if is_list(value) else value


def yaml_text(value: object) -> str:
    return json.dumps(as_texts(value), ensure_ascii=False)


def option_values(value: object) -> list[str]:
    """An option is repeated for each item of a list, and as KEY=VALUE for each of a mapping."""
    if isinstance(value, Mapping):
        return [
            f"{key}={scalar_text(item) if is_scalar(item) else yaml_text(item)}"
            for key, item in value.items()
            if item is not None
        ]
    return [scalar_text(item) for item in (value if is_list(value) else [value])]


def option_texts(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """A name that is a keyword of Python's ends with _, as in from_."""
    return [
        (name.rstrip("_").replace("_", "-"), text)
        for name, value in options.items()
        if value is not None
        for text in option_values(value)
    ]


def field_texts(values: pd.Index | pd.Series) -> list[str]:
    """A missing value is empty."""
    fields = values.tolist()
    if set(map(type, fields)) <= {str, int}:
        return list(map(str, fields))
    return [field_text(field) for field in fields]


def field_text(field: Any) -> str:
    if pd.isna(field) is True:
        return ""
    return number_text(field) if isinstance(field, float) else str(field)
