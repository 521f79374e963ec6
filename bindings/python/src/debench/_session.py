"""The settings of a session that can change a function's answer, though no variable holds them."""

import decimal
import locale
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ._fingerprint import fingerprint

LOCALE_CATEGORIES = locale.LC_COLLATE, locale.LC_NUMERIC, locale.LC_TIME


class Settings(NamedTuple):
    locales: dict[int, str]
    numpy_errors: dict[str, Any]
    pandas_options: dict[str, Any]
    decimals: decimal.Context
    warning_filters: list[Any]

    def fingerprint(self) -> str:
        """An import adds filters that hide warnings, and arithmetic sets a context's flags."""
        errors = [rule for rule in self.warning_filters if rule[0] == "error"]
        digits = self.decimals.prec, self.decimals.rounding
        return fingerprint((self.locales, self.numpy_errors, self.pandas_options, digits, errors))

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Only meanwhile, so that no task is left with the settings of another."""
        for category, name in self.locales.items():
            locale.setlocale(category, name)
        with ExitStack() as stack:
            stack.enter_context(np.errstate(**self.numpy_errors))
            stack.enter_context(decimal.localcontext(self.decimals))
            for name, value in pandas_options().items():
                if self.pandas_options[name] != value:
                    stack.enter_context(pd.option_context(name, self.pandas_options[name]))
            stack.enter_context(warnings.catch_warnings())
            vars(warnings)["filters"][:0] = self.warning_filters
            yield


def pandas_options() -> dict[str, Any]:
    """The other groups only say how frames are shown and stored."""
    groups = [group for group in ("compute", "future", "mode") if group in dir(pd.options)]
    names = [f"{group}.{name}" for group in groups for name in dir(getattr(pd.options, group))]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # some are deprecated
        return {name: pd.get_option(name) for name in names}


def current_settings() -> Settings:
    # Only a filter that makes an error changes an answer, and those before it may overrule it.
    filters = list(warnings.filters)
    while filters and filters[-1][0] != "error":
        filters.pop()
    return Settings(
        {category: locale.setlocale(category) for category in LOCALE_CATEGORIES},
        {**np.geterr(), "call": np.geterrcall()},
        pandas_options(),
        decimal.getcontext(),
        filters,
    )


def variables_named(words: set[str]) -> dict[str, str]:
    """A worker inherits the environment, so these are needed only for a fingerprint."""
    if words.isdisjoint(("environ", "getenv")):
        return {}
    # The shell keeps its last command in _.
    return {name: os.environ[name] for name in sorted(words & os.environ.keys() - {"_"})}
