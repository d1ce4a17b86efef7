"""The program that runs lessons, each in a new process with the libraries already loaded.

It reads pickled jobs from its input and writes pickled runs to its output. When its
input ends, as it does however its parent dies, it stops every lesson and exits.
"""

import contextlib
import multiprocessing
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from treebook.press import cache, data
from treebook.press.errors import BookError
from treebook.press.project import Project
from treebook.press.record.inputs import Observer
from treebook.press.record.values import Draw

PRELOADED = ["treebook.press.record.preload", Observer.__module__]


def run(project: Project, lesson: Path, draw: Draw, reply: Connection) -> None:
    import matplotlib

    os.environ["TREEBOOK_DATA"] = str(data.folder())
    os.chdir(project.root)
    sys.path += map(str, project.import_folders)
    caches = [matplotlib.get_cachedir(), str(cache.entries())]
    observer = Observer(project, [*caches, matplotlib.get_configdir()])
    # Imported under observation, because how a lesson is run can change its results too.
    from treebook.press.record.execute import run_lesson

    outcome: dict[str, Any] = {}
    try:
        outcome["values"], outcome["pictures"] = run_lesson(
            project, lesson, draw, lambda: observer.mark_without(lesson)
        )
    except BookError as error:
        outcome["error"] = str(error)
    reply.send(outcome | {"inputs": observer.finish()})


def main() -> None:
    # What a lesson's hidden cells print must not get among the replies.
    replies, writing = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)
    if "forkserver" in multiprocessing.get_all_start_methods():
        from multiprocessing import forkserver

        multiprocessing.set_start_method("forkserver")
        multiprocessing.set_forkserver_preload(PRELOADED)
        forkserver.ensure_running()
    from joblib import cpu_count

    def work(project: Project, lesson: Path, draw: Draw) -> None:
        outcome = None
        try:
            receiver, sender = multiprocessing.Pipe(duplex=False)
            with sender:
                process = multiprocessing.Process(
                    target=run, args=(project, lesson, draw, sender)
                )
                process.start()
            if stopping.is_set():
                process.kill()
            outcome = receiver.recv()
        finally:
            with writing, contextlib.suppress(BrokenPipeError):
                replies.write(pickle.dumps((lesson.stem, outcome)))
                replies.flush()

    pool, stopping = ThreadPoolExecutor(cpu_count()), threading.Event()
    with contextlib.suppress(EOFError):
        while True:
            pool.submit(work, *pickle.load(sys.stdin.buffer))
    stopping.set()
    pool.shutdown(wait=False, cancel_futures=True)
    for process in multiprocessing.active_children():
        process.kill()
    pool.shutdown()
    with contextlib.suppress(BrokenPipeError):
        replies.close()


if __name__ == "__main__":
    main()
