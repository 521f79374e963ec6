"""Assertions for a package's own tests, under pytest or unittest."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from ._experiments import Experiment, judge
from ._results import query

__all__ = ["assert_calibrated", "assert_checks_pass"]


def _describe(check: Any) -> str:
    level = "" if pd.isna(check.threshold) else f" at {check.threshold:g}"
    bounds = {"at least": check.at_least, "at most": check.at_most}
    limits = "".join(f", {side} {bound:g}" for side, bound in bounds.items() if pd.notna(bound))
    note = f"; {check.note}" if pd.notna(check.note) and check.note else ""
    return (
        f"{check.verdict}: {check.method} on {check.scenario} has {check.metric}{level} = "
        f"{check.mean:.3g} ({check.low:.3g} to {check.high:.3g}), "
        f"against the {check.against}{limits}{note}"
    )


def assert_checks_pass(experiment: Experiment, **arguments: Any) -> pd.DataFrame:
    """Asserts that every check of the experiment passes; one that is inconclusive does not.

    It takes the arguments of `debench.check`, and gives the verdicts.
    """
    __tracebackhide__ = True  # noqa: F841
    verdicts, trouble = judge(experiment, **arguments)
    if trouble:
        others = verdicts[verdicts["verdict"] != "pass"]
        raise AssertionError("\n".join([trouble, *map(_describe, others.itertuples())]))
    return verdicts


def assert_calibrated(
    method: Callable[..., object] | Mapping[str, Any] | str,
    scenarios: object = None,
    level: float = 0.05,
    at_most: float | None = None,
    replicates: int = 100,
    **arguments: Any,
) -> pd.DataFrame:
    """Asserts that a method's FDR and type I error at `level` are `at_most`, or 1.2 times `level`.

    It also asserts that the method finds some of the DE genes. `method` and `scenarios` are as in
    an experiment; the default is those of the shipped experiment fair-tests. The other arguments
    are those of `debench.check`.
    """
    __tracebackhide__ = True  # noqa: F841
    at_most = 1.2 * level if at_most is None else at_most
    own = {
        "replicates": replicates,
        "methods": [method],
        "checks": [
            {"metric": metric, "threshold": level, "at_most": at_most}
            for metric in ("efdr", "type1")
        ],
    }
    if scenarios is None:
        overrides = {**own, **(arguments.pop("set", None) or {})}
        verdicts = assert_checks_pass("fair-tests", set=overrides, **arguments)
    else:
        verdicts = assert_checks_pass({**own, "scenarios": scenarios}, **arguments)
    for idle in query(verdicts, "idle_methods")["method"]:
        raise AssertionError(f"{idle} finds almost none of the DE genes")
    return verdicts
