"""Slow files that no page waits for. A second process makes them while the pages are built.

It only fills the cache, so a build is right whatever becomes of it.
"""

import contextlib
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from treebook.press import cache
from treebook.press.project import PACKAGE


@dataclass(frozen=True)
class Later:
    """`key` names all that the text depends on, and `make` can be pickled."""

    key: str
    make: Callable[[], str]

    def text(self) -> str:
        return cache.remember(self.key, self.make)


class Backlog:
    def __init__(self) -> None:
        self.files: dict[Path, Later] = {}
        self.assistant: subprocess.Popen[bytes] | None = None
        self.sender = ThreadPoolExecutor(1)  # A full pipe must not hold up the build.

    def add(self, path: Path, later: Later) -> None:
        self.files[path] = later
        if cache.read(later.key) is None:
            self.assistant = self.assistant or subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=PACKAGE.parent,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            assert self.assistant.stdin
            self.sender.submit(self.assistant.stdin.write, pickle.dumps(later))

    def __iter__(self) -> Iterator[tuple[Path, Later]]:
        """From the end that the assistant has not reached."""
        return reversed(self.files.items())

    def close(self) -> None:
        if self.assistant:
            with self.assistant:
                self.assistant.kill()
                self.sender.shutdown(cancel_futures=True)


if __name__ == "__main__":
    with contextlib.suppress(EOFError):
        while True:
            pickle.load(sys.stdin.buffer).text()
