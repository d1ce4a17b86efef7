"""Notice saves to the files that the book is built from."""

import contextlib
import os
import queue
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from treebook.press import sources

POLL_SECONDS = 0.5
# A file's clock is coarser than ours.
CLOCK_SLACK_NS = 20_000_000
SAVES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
]


class Edits:
    """The paths that have changed since the last build began."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.began = time.time_ns()
        self.trees: set[Path] = set()
        self.singles: set[Path] = set()
        self.seen: sources.Stamps = {}
        self.edited: set[Path] = set()
        self.same_files = True

    def watch(self, trees: Iterable[Path], singles: Iterable[Path]) -> None:
        """Add folders with all that they hold, and single paths. Builds find more of both."""
        trees, singles = set(trees) - self.trees, set(singles) - self.singles
        self.trees |= trees
        self.singles |= singles
        for path, mark in sources.stamps([*sources.files_in(*trees), *singles]).items():
            if path not in self.seen:
                is_older = max(mark[:2]) < self.began - CLOCK_SLACK_NS
                self.seen[path] = mark if is_older else (0, 0, 0)

    def look(self, saved: set[Path]) -> bool:
        """Has anything changed since the last look? If known files were saved, only those."""
        before = self.seen
        if saved and saved <= before.keys():
            others = {path: mark for path, mark in before.items() if path not in saved}
            now = others | sources.stamps(saved)
        else:
            now = sources.stamps({*sources.files_in(*self.trees), *self.singles})
        self.seen = now
        with self.lock:
            self.edited |= {path for path, _ in before.items() ^ now.items()}
            self.same_files &= before.keys() == now.keys()
        return before != now

    def take(self) -> tuple[set[Path], bool]:
        """Hand the edits to a build, and say whether the same files still exist."""
        with self.lock:
            taken = self.edited, self.same_files
            self.edited, self.same_files, self.began = set(), True, time.time_ns()
        return taken


class _Saves(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self.paths: queue.SimpleQueue[Path] = queue.SimpleQueue()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = Path(os.fsdecode(event.dest_path or event.src_path))
        if not sources.is_scratch(path.name):
            self.paths.put(path)

    def take(self, seconds: float) -> set[Path]:
        """Wait this long at most for the first."""
        saved = set()
        with contextlib.suppress(queue.Empty):
            saved.add(self.paths.get(timeout=seconds))
            while True:
                saved.add(self.paths.get_nowait())
        return saved


def on_possible_edit(
    look: Callable[[set[Path]], None], folders: Iterable[Path]
) -> None:
    """Call `look` with each file that is saved in these folders, and twice a second with none.

    The system's events are instant, but shared and network folders may send none.
    """
    saves, observer = _Saves(), Observer()
    for folder in filter(Path.is_dir, folders):
        observer.schedule(saves, str(folder), recursive=True, event_filter=SAVES)
    with contextlib.suppress(OSError):  # The system has run out of watches.
        observer.start()

    def keep_looking() -> None:
        while True:
            due = time.monotonic() + POLL_SECONDS
            while (left := due - time.monotonic()) > 0 and (saved := saves.take(left)):
                look(saved)
            look(set())

    threading.Thread(target=keep_looking, daemon=True).start()
