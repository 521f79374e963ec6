#!/usr/bin/env python3
"""Runs a tutorial in an empty folder, and checks that it prints what the page shows.

Usage: tutorial.py PROGRAM PAGE [--update]

A block of sh is run, and a block of text straight after it is what it prints, with a line of ...
for any that are left out. A block after a line that ends in `NAME`: is saved as that file. A
picture whose title is a path is a copy of that file, or of the top of that page. The folder `data`
is DEBENCH_DATA. With --update, the pictures are made anew, and so is each output with no ... in it.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PIECES = re.compile(
    r"^```sh\n(?P<commands>.*?)^```\n(?:\n```text\n(?P<output>.*?)^```\n)?"
    r"|`(?P<name>[\w.-]+)`:\n\n```(?!sh\n)\w*\n(?P<content>.*?)^```\n"
    r"|!\[[^]]*\]\((?P<picture>\S+) \"(?P<original>[^\"]+)\"\)",
    re.DOTALL | re.MULTILINE,
)
BROWSER = "chromium --headless --no-sandbox --hide-scrollbars --window-size=1000,760".split()
SECONDS = re.compile(r" +\d+\.\d\d$", re.MULTILINE)


def is_shown(printed: str, shown: str) -> bool:
    """Spaces, line breaks and the summary's last column, of seconds, make no difference."""
    printed, shown = (SECONDS.sub("", text) for text in (printed, shown))
    parts = [" ".join(part.split()) for part in re.split(r"(?m)^\.\.\.$", shown)]
    return re.fullmatch(".*".join(map(re.escape, parts)), " ".join(printed.split())) is not None


def run(commands: str, folder: Path, program: Path) -> str:
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}"}
    # The data are there already.
    commands = re.sub(r"(?m)^\S*scripts/fetch-data.*", "", commands)
    done = subprocess.run(
        ["bash", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True
    )
    if done.returncode != 0:
        sys.exit(f"{commands}exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def follow(piece: re.Match[str], page: Path, folder: Path, program: Path, updates: bool) -> str:
    """Gives the piece as the page should have it."""
    if piece["name"]:
        (folder / piece["name"]).write_text(piece["content"])
    elif piece["picture"]:
        original, picture = folder / piece["original"], page.parent / piece["picture"]
        if not original.exists():
            sys.exit(f"{page} shows {piece['original']}, which it does not make")
        if updates and original.suffix == picture.suffix:
            shutil.copyfile(original, picture)
        elif updates:
            shot = f"--screenshot={picture.resolve()}", original.as_uri()
            subprocess.run([*BROWSER, *shot], check=True, capture_output=True)
    else:
        printed, shown = run(piece["commands"], folder, program), piece["output"]
        if shown is not None and not is_shown(printed, shown):
            if not updates or "...\n" in shown:
                sys.exit(f"{piece['commands']}printed:\n{printed}\nbut {page} shows:\n{shown}")
            return f"```sh\n{piece['commands']}```\n\n```text\n{printed}```\n"
    return piece[0]


def main(program: Path, page: Path, updates: bool) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if "DEBENCH_DATA" in os.environ:
            (folder / "data").symlink_to(Path(os.environ.pop("DEBENCH_DATA")).resolve())
        text, count = PIECES.subn(
            lambda piece: follow(piece, page, folder, program, updates), page.read_text()
        )
    if count == 0:
        sys.exit(f"{page} has nothing to run")
    if updates:
        page.write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), "--update" in sys.argv)
