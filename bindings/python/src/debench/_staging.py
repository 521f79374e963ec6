"""Turns an experiment that holds containers and functions into one of values and frames."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ._anndata import is_anndata
from ._cells import as_cells, has_cells
from ._functions import METHOD, SIMULATOR, Parcels, name_of
from ._study import as_study, is_table
from ._tables import counts_for_experiment
from ._text import is_list


def as_entries(entries: Any, keys: set[str]) -> list[tuple[str | None, Any]]:
    """Gives each entry with its name, if it has one. A mapping with any of `keys` is one entry."""
    if isinstance(entries, Mapping) and keys.isdisjoint(entries):
        return list(entries.items())
    return [(None, entry) for entry in (entries if is_list(entries) else [entries])]


def as_map(entry: Any, key: str, name_key: str, name: str | None) -> dict[str, Any]:
    keys = dict(entry) if isinstance(entry, Mapping) else {key: entry}
    return keys if name is None else {name_key: name, **keys}


def with_unset(values: Any) -> Any:
    return ["unset" if value is None else value for value in values] if is_list(values) else values


@dataclass
class Stage:
    parcels: Parcels

    def keys(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Stages the top-level keys of an experiment, or those that override them."""
        keys = {key: value for key, value in given.items() if value is not None}
        sections: dict[str, tuple[set[str], Callable[[str | None, Any], Any]]] = {
            "methods": ({"name", "command"}, self.method),
            "scenarios": ({"simulator"}, self.scenario),
            "checks": ({"metric"}, lambda _, entry: entry),
            "metrics": ({"query"}, lambda _, entry: entry),
        }
        for section, (own_keys, stage) in sections.items():
            if section in keys:
                keys[section] = [stage(*entry) for entry in as_entries(keys[section], own_keys)]
        return self.study(keys)

    def method(self, label: str | None, written: Any) -> Any:
        if isinstance(written, str) and label is None:
            return written
        entry = as_map(written, "name", "label", label)
        for key in "name", "command":
            if callable(entry.get(key)):
                function = entry.pop(key)
                return self.parcels.serve({"label": name_of(function), **entry}, function, METHOD)
        return entry

    def scenario(self, name: str | None, written: Any) -> dict[str, Any]:
        entry = as_map(written, "simulator", "name", name)
        if callable(function := entry.get("simulator")):
            entry = {"name": name_of(function), **entry, "simulator": "command"}
            entry = self.parcels.serve(entry, function, SIMULATOR)
        if isinstance(vary := entry.get("vary"), Mapping):
            entry["vary"] = {key: with_unset(values) for key, values in vary.items()}
        return self.study(entry)

    def study(self, entry: dict[str, Any]) -> dict[str, Any]:
        counts, samples = entry.get("counts"), entry.get("samples")
        if not is_table(counts):
            return entry
        if has_cells(counts, entry):
            names = entry.pop("gene_names", None)
            cells = as_cells(counts, entry.get("cells"), entry.pop("layer", None), names)
            return {**entry, "counts": cells}
        ignores_lengths = is_anndata(counts) and bool(entry.pop("ignore_lengths", False))
        study = as_study(counts, samples, entry.pop("layer", None), ignores_lengths)
        return {**entry, "counts": counts_for_experiment(study), "samples": study.samples}
