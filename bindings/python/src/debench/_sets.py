"""Gene sets, from the shapes that they have in Python."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from ._errors import BadInputError
from ._terminal import tell
from ._text import cell_text, is_list

SetsLike: TypeAlias = "Mapping[str, Iterable[object]] | pd.DataFrame | pd.Series"


def member_texts(members: object) -> list[str]:
    """A missing one is empty."""
    if is_list(members):
        return [text for member in members for text in member_texts(member)]
    return [cell_text(members)]


def sets_of_frame(table: pd.DataFrame) -> dict[str, list[object]]:
    if table.shape[1] != 2:
        raise BadInputError("a frame of sets has two columns: the set and the gene")
    sets: dict[str, list[object]] = {}
    for name, genes in zip(table.iloc[:, 0].tolist(), table.iloc[:, 1].tolist()):
        if is_list(name):
            raise BadInputError("each row of a frame of sets must name one set")
        sets.setdefault(cell_text(name), []).append(genes)
    if "" in sets:
        tell(f"left out the rows that name no set: {len(sets.pop(''))}")
    return sets


def gmt_text(sets: SetsLike) -> str:
    named: Any = sets_of_frame(sets) if isinstance(sets, pd.DataFrame) else sets
    lines = []
    missing = 0
    for key, members in named.items():
        name = cell_text(key)
        if not name:
            raise BadInputError("each gene set needs a name")
        # Flags that pick the genes from a table would pass for identifiers.
        if not is_list(members) or getattr(members, "dtype", None) == bool:
            raise BadInputError(f"the set '{name}' must be a list of genes")
        genes = member_texts(members)
        missing += genes.count("")
        for text in name, *genes:
            if "\t" in text or "\r" in text or "\n" in text:
                raise BadInputError(f"the name {text!r} has a tab or a line end")
        # In quotes, no name is taken for a comment.
        quoted = '"' + name.replace('"', '""') + '"'
        lines.append("\t".join([quoted, "", *filter(None, genes)]) + "\n")
    if missing:
        tell(f"left out the sets' members that are missing: {missing}")
    return "".join(lines)


def with_row_for_each(table: pd.DataFrame) -> pd.DataFrame:
    """A gene may have a list of identifiers."""
    for heading in table.columns[table.dtypes == object]:
        if any(map(is_list, table[heading])):
            table = table.explode(heading, ignore_index=True)
    return table
