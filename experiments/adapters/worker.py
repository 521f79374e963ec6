"""Lets a Python script serve debench as a worker: it starts once, and takes dataset after dataset.

    from worker import serve
    serve(main, version="mine 1.0")

`main` gets the script's arguments, as text. Run by hand, or without `worker: true`, the script does
one task and ends.
"""

import gc
import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote


def open_tables(folder: str) -> set[int]:
    """The descriptors of this process that are for a .tsv file under the folder."""
    tables = [path.lstat() for path in Path(folder).rglob("*.tsv")]
    found = set()
    for descriptor in map(int, os.listdir("/dev/fd")):
        with suppress(OSError):
            if any(os.path.samestat(os.fstat(descriptor), table) for table in tables):
                found.add(descriptor)
    return found


def close_tables(folder: str) -> None:
    """Python would write out what a task left in a file's buffer only as the script ends."""
    descriptors = open_tables(folder)
    files = []
    for file in gc.get_objects() if descriptors else []:
        with suppress(OSError, ValueError):
            if issubclass(type(file), io.IOBase) and file.fileno() in descriptors:
                files.append(file)
    # Each layer before the one that it writes to: text, compression, the buffer, the file itself.
    files.sort(key=lambda file: (
        not isinstance(file, io.TextIOBase),
        isinstance(file, io.RawIOBase),
        isinstance(file, (io.BufferedWriter, io.BufferedRandom)),
    ))
    for file in files:
        file.close()


def serve(task: Callable[..., object], version: str = "") -> None:
    requests_path = os.environ.pop("DEBENCH_REQUESTS", None)
    replies_path = os.environ.pop("DEBENCH_REPLIES", None)
    version_path = os.environ.get("DEBENCH_VERSION_FILE")
    arguments = sys.argv[1:]
    folder = os.getcwd()

    def run() -> None:
        os.chdir(folder)
        if version and version_path:
            Path(version_path).write_text(version, encoding="utf-8")
        # Otherwise Python shows a warning only in the first task that raises it.
        with warnings.catch_warnings():
            task(*arguments)

    if not requests_path or not replies_path:
        run()
        return
    with open(requests_path, "rb") as requests, open(replies_path, "wb", buffering=0) as replies:
        while True:
            try:
                run()
                close_tables(folder)
                reply = b"done\n"
            except Exception:
                traceback.print_exc()
                reply = b"failed\n"
            sys.stderr.flush()
            replies.write(reply)
            request = requests.readline()
            if not request:
                return
            words = os.fsdecode(request).rstrip("\n").split("\t")
            arguments = [unquote(word) for word in words[len(words) - len(arguments):]]
