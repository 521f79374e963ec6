"""Gene sets, from the shapes that they have in Python."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from ._errors import BadInputError
from ._text import field_text, is_list

SetsLike: TypeAlias = "Mapping[str, Iterable[object]] | pd.DataFrame | pd.Series"


def member_texts(members: object) -> list[str]:
    """A missing one is empty."""
    if is_list(members):
        return [text for member in members for text in member_texts(member)]
    return [field_text(members)]


def with_row_for_each(table: pd.DataFrame) -> pd.DataFrame:
    """A set has a list of genes, and a gene may have a list of identifiers."""
    for heading in table.columns[table.dtypes == object]:
        if any(map(is_list, table[heading])):
            table = table.copy()
            table[heading] = table[heading].map(member_texts)
            table = table.explode(heading)
    return table


def table_of_sets(sets: Any) -> pd.DataFrame:
    if isinstance(sets, pd.DataFrame):
        return with_row_for_each(sets)
    for name, members in sets.items():
        if not field_text(name):
            raise BadInputError("each gene set needs a name")
        # Flags that pick the genes from a table would pass for identifiers.
        if not is_list(members) or getattr(members, "dtype", None) == bool:
            raise BadInputError(f"the set '{name}' must be a list of genes")
    rows = [(name, gene) for name, members in sets.items() for gene in member_texts(members)]
    return pd.DataFrame(rows, columns=["set", "gene"])
