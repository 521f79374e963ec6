"""Times pseudobulk beside SciPy and scanpy, and each way of testing cells at two sizes.

Usage: python tests/bench/cells.py PROGRAM DATA_FOLDER

It needs scanpy and GNU time, and 1 GB in the temporary folder.
"""

import importlib
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The type check runs without these.
np, pd, scanpy, io = map(importlib.import_module, ("numpy", "pandas", "scanpy", "scipy.io"))
COLUMNS = ["--sample-column", "sample", "--type-column", "cell_type", "--threads", "1"]


def seconds(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=7))


def read_cells(folder: Path) -> Any:
    cells = pd.read_csv(folder / "cells.tsv.gz", sep="\t", index_col=0, dtype="category")
    counts = io.mmread(folder / "matrix.mtx.gz", spmatrix=True).T.tocsr()
    return scanpy.AnnData(counts, cells.set_axis(cells.index.astype(str)))


def run(*words: str | Path) -> str:
    """Gives the time and the peak of memory."""
    command = ["time", "-f", "%e s, %M kB", *map(str, words)]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return done.stderr.splitlines()[-1]


def write_copies(source: Any, cells: int, path: Path) -> None:
    """100 samples and 20 types, with an eighth of the real cells' genes in use."""
    thinned = source.X.astype("float32").multiply(np.arange(source.n_vars) % 8 == 0).tocsr()
    thinned.eliminate_zeros()
    place = np.arange(cells)
    labels = {"sample": place * 100 // cells, "cell_type": place % 20, "group": place * 2 // cells}
    annotation = pd.DataFrame(labels, index=place.astype(str)).astype("category")
    scanpy.AnnData(thinned[place % source.n_obs], annotation).write_h5ad(path)


def main(program: str, folder: Path, scratch: Path) -> None:
    annotation = folder / "cells.tsv.gz"
    summing = [*COLUMNS, "--out", str(scratch)]
    ours = seconds(lambda: run(program, "pseudobulk", folder, "--cells", annotation, *summing))
    theirs = seconds(
        lambda: scanpy.get.aggregate(read_cells(folder), ["sample", "cell_type"], "sum")
    )
    print(f"pseudobulk: {ours:.3f} s against {theirs:.3f} s: {theirs / ours:.1f} times")
    source = read_cells(folder)
    path = scratch / "cells.h5ad"
    for cells in (100_000, 1_000_000):
        write_copies(source, cells, path)
        print(cells, "pseudobulk:", run(program, "pseudobulk", path, *summing))
        for method in ("sturdy-voom", "nebula", "cell-wilcoxon"):
            words = [*COLUMNS, "--method", method, "--design", "~ group", "--output", "/dev/null"]
            print(cells, f"{method}:", run(program, "analyze", path, *words))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(sys.argv[2]) / "velmeshev", Path(temporary))
