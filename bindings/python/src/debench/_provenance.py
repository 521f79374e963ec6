"""What the store keeps of a function, so that a reader can tell what was run."""

import inspect
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from textwrap import dedent

import numpy as np
import pandas as pd

from ._modules import FOUNDATIONS, Reach


def source_of(function: Callable[..., object], reach: Reach) -> str | None:
    """Its own first, then that of the user's functions that it calls. Python keeps none of what was
    typed at its prompt."""
    helpers = sorted(reach.functions, key=lambda helper: (helper.__module__, helper.__qualname__))
    sources: list[str] = []
    for each in getattr(function, "func", function), *helpers:
        with suppress(OSError, TypeError):
            source = dedent(inspect.getsource(each if inspect.isroutine(each) else type(each)))
            sources += [] if source in sources else [source]
    written = "\n\n".join(sources)
    return "".join(char for char in written if char.isprintable() or char in "\n\t") or None


def version_of(package: str) -> str | None:
    with suppress(metadata.PackageNotFoundError, ValueError):
        declared = getattr(sys.modules.get(package), "__version__", "")
        return str(declared or metadata.version(package))
    return None


def versions_of(reach: Reach) -> str:
    packages = sorted({name.partition(".")[0] for name in reach.packages} - FOUNDATIONS)
    versions = {
        "Python": platform.python_version(),
        "NumPy": np.__version__,
        "pandas": pd.__version__,
        **{package: version_of(package) for package in packages},
    }
    return ", ".join(f"{name} {version}" for name, version in versions.items() if version)
