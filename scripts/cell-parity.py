#!/usr/bin/env python3
"""Compares nebula and cell-wilcoxon with their packages' results on real cells.

Usage: scripts/cell-parity.py PROGRAM DATA_FOLDER REFERENCE_FOLDER
"""

import csv
import gzip
import subprocess
import sys
from pathlib import Path

Row = dict[str, str]

# The study, its cell type, the design of each method, and the baseline.
CASES = [
    ("velmeshev", "Microglia", "~ diagnosis", "~ diagnosis", "diagnosis=Control"),
    ("kang_b", "B cells", "~ condition + (1 | donor)", "~ condition", "condition=ctrl"),
]


def read_reference(path: Path) -> list[Row]:
    with gzip.open(path, "rt") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def analyze(program: str, study: Path, method: str, design: str, baseline: str) -> list[Row]:
    command = [program, "analyze", str(study), "--cells", str(study / "cells.tsv.gz")]
    command += ["--sample-column", "sample", "--type-column", "cell_type", "--method", method]
    command += ["--design", design, "--baseline", baseline]
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return list(csv.DictReader(done.stdout.splitlines(), delimiter="\t"))


def by_gene(rows: list[Row], cell_type: str) -> dict[str, Row]:
    return {row["gene"]: row for row in rows if row["cell_type"] == cell_type}


def fits_agree(ours: Row, theirs: Row) -> bool:
    if ours["status"] != "ok":
        return False
    error = float(theirs["se"])
    gap = abs(float(ours["log2fc"]) - float(theirs["log2fc"]))
    return gap <= 0.1 * error and abs(float(ours["se"]) / error - 1) <= 0.05


def pvalue_gap(ours: Row, theirs: Row) -> float:
    """As a share of the p-value, down to where a double ends."""
    expected = float(theirs["pvalue"])
    return abs(float(ours["pvalue"]) - expected) / max(expected, 1e-300)


def report(words: str, holds: bool) -> bool:
    print("ok  " if holds else "FAIL", words)
    return holds


def main(program: str, data: Path, reference: Path) -> bool:
    verdicts = []
    for name, cell_type, mixed_design, plain_design, baseline in CASES:
        rows = analyze(program, data / name, "nebula", mixed_design, baseline)
        fits = by_gene(rows, cell_type)
        for kind in ("nebula-ln", "nebula-hl"):
            theirs = read_reference(reference / f"{name}.{kind}.tsv.gz")
            share = sum(fits_agree(fits[row["gene"]], row) for row in theirs) / len(theirs)
            verdicts.append(report(f"{name}: {share:.1%} agree with {kind}", share >= 0.98))
        failed = sum(row["status"] == "no-convergence" for row in rows)
        tried = failed + sum(row["status"] == "ok" for row in rows)
        verdicts.append(report(f"{name}: {failed} of {tried} fits fail", failed < tried / 1000))

        rows = analyze(program, data / name, "cell-wilcoxon", plain_design, baseline)
        tests = by_gene(rows, cell_type)
        theirs = read_reference(reference / f"{name}.presto.tsv.gz")
        gap = max(pvalue_gap(tests[row["gene"]], row) for row in theirs)
        verdicts.append(report(f"{name}: p-values within {gap:.1e} of presto's", gap <= 1e-5))
    return all(verdicts)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    sys.exit(not main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
