"""A one-word edit: the whole book under `mkdocs serve`, against peers' one-page books."""

import contextlib
import shutil
import socket
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from benchmarks.bench import MKDOCS, Bench, Table, duration, seconds, verdict

EDITS = 3
PATIENCE_SECONDS = 300
PEER_PACKAGES = [
    f"scikit-learn=={version('scikit-learn')}",
    "pandas",
    "jupyter-book==1.0.4",
]


def _wait_for(word: str, url: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError), urllib.request.urlopen(url) as reply:
            if word.encode() in reply.read():
                return
        time.sleep(0.02)
    sys.exit(f"{url} never showed '{word}'.")


@contextlib.contextmanager
def _serving(bench: Bench) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [*MKDOCS, "serve", "--dev-addr", address]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=bench.clone, env=bench.env, stderr=quiet
    ) as server:
        try:
            _wait_for("</html>", f"http://{address}/")
            yield f"http://{address}"
        finally:
            server.terminate()


def _our_edit(page: Path, url: str) -> float:
    text, times = page.read_text("utf-8"), []
    for edit in range(1, EDITS + 1):
        word, start = "Zebra" * edit, time.perf_counter()
        page.write_text(f"{text}\n{word}\n", "utf-8")
        _wait_for(word, url)
        times.append(time.perf_counter() - start)
    page.write_text(f"{text}\n<span>Restored</span>\n", "utf-8")
    _wait_for("<span>Restored</span>", url)
    return statistics.median(times)


def _peer_edit(bench: Bench, page: Path, text: str, *command: str | Path) -> float:
    python = str(bench.folder / "peers" / "bin" / "python")

    def build(word: str) -> float:
        page.write_text(f"{text}\n{word}\n", "utf-8")
        return seconds(
            lambda: bench.run(*command, cwd=page.parent, QUARTO_PYTHON=python)
        )

    build("Cold")
    return statistics.median(build("Zebra" * edit) for edit in range(1, EDITS + 1))


def _peers(bench: Bench) -> dict[str, float]:
    if not shutil.which("quarto"):
        sys.exit("This suite needs Quarto on PATH.")
    venv = bench.folder / "peers"
    bench.run("uv", "venv", "--python", sys.executable, venv)
    bench.run(
        "uv", "pip", "install", "--compile-bytecode", "--python", venv, *PEER_PACKAGES
    )
    script = Path(__file__).with_name("plain_part_one.py").read_text("utf-8")
    code = script.partition("# The sweeps follow")[0] + "print(found)"

    book, quarto = bench.folder / "jupyter-book", bench.folder / "quarto"
    book.mkdir()
    quarto.mkdir()
    (book / "_config.yml").write_text(
        "execute:\n  execute_notebooks: cache\n  timeout: 300\n"
    )
    (book / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    myst = (
        "---\njupytext:\n  text_representation:\n    format_name: myst\n"
        "kernelspec:\n  name: python3\n  display_name: Python\n---\n"
        f"# Forest\n\n```{{code-cell}} python\n{code}\n```\n"
    )
    qmd = f"---\ntitle: Forest\nexecute:\n  cache: true\n---\n\n```{{python}}\n{code}\n```\n"
    return {
        "Jupyter Book 1.0.4": _peer_edit(
            bench, book / "page.md", myst, venv / "bin" / "jupyter-book", "build", "."
        ),
        f"Quarto {bench.run('quarto', '--version').strip()}": _peer_edit(
            bench, quarto / "page.qmd", qmd, "quarto", "render", "page.qmd"
        ),
    }


def measure(bench: Bench) -> Table:
    peers = _peers(bench)
    with _serving(bench) as address:
        ours = {
            page.stem: _our_edit(page, f"{address}/chapters/{page.stem}/")
            for page in sorted(bench.clone.glob("docs/chapters/*.md"))
        }
    bench.run("git", "checkout", "docs")

    yield ["A one-word edit", "Time", "Times faster", "Target"]
    for name, elapsed in peers.items():
        yield [f"{name}, one page", duration(elapsed), "", ""]
    slowest = max(ours, key=ours.__getitem__)
    for name, elapsed in [
        ("treebook, the median chapter", statistics.median(ours.values())),
        (f"treebook, the slowest chapter ({int(slowest[:2])})", ours[slowest]),
    ]:
        ratio = min(peers.values()) / elapsed
        yield [
            name,
            duration(elapsed),
            f"{ratio:.1f}",
            verdict("at least 3", ratio >= 3),
        ]
