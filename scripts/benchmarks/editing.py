"""Edits to prose and code: the whole book under `mkdocs serve`, against one-page peers."""

import contextlib
import json
import re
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
from treebook.press.chapters import chapter_number

EDITS = 3
CODE_CHAPTERS = (1, 7, 15)
PATIENCE_SECONDS = 60
PEER_PACKAGES = [
    f"scikit-learn=={version('scikit-learn')}",
    "pandas",
    "matplotlib",
    f"lightgbm=={version('lightgbm')}",
    f"xgboost-cpu=={version('xgboost-cpu')}",
    "jupyter-book==1.0.4",
]


def _wait_for(word: str, url: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError), urllib.request.urlopen(url) as reply:
            if word.encode() in reply.read():
                return
        time.sleep(0.005)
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


def _our_code_edit(bench: Bench, page: Path, url: str) -> list[float]:
    """Make the first sample of the chapter's lessons print one more word."""
    source = page.read_text("utf-8")
    other = re.findall(r'sample\("(?:(\w+)\.)?', source)[0]
    name = other or re.findall(r"(?m)^lesson: (\w+)", source)[0]
    (lesson,) = bench.clone.glob(f"src/treebook/lessons/chapter_*/{name}.py")
    text, times = lesson.read_text("utf-8"), []
    for word in ("Okapi", "Tapir", "Lemur"):
        cell = r"(?s)(# %% sample \w+\n.*?)(?=\n# %%)"
        start = time.perf_counter()
        lesson.write_text(re.sub(cell, rf'\1print("{word}")\n', text, count=1), "utf-8")
        _wait_for(word, url)
        times.append(time.perf_counter() - start)
    return times


def _peer_rerun(bench: Bench, notebook: bytes) -> float:
    """The faster peer's time to run a chapter's notebook and write its page."""
    folder, tools = bench.folder / "rerun", bench.folder / "peers" / "bin"
    folder.mkdir(exist_ok=True)
    (folder / "_config.yml").write_text(
        "execute:\n  execute_notebooks: force\n  timeout: 300\nonly_build_toc_files: true\n"
    )
    (folder / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    content = json.loads(notebook)
    content["cells"] = [c for c in content["cells"] if "%pip install --q" not in str(c)]

    def build(*command: str | Path) -> float:
        (folder / "page.ipynb").write_text(json.dumps(content), "utf-8")
        return bench.time(
            *command,
            cwd=folder,
            QUARTO_PYTHON=str(tools / "python"),
            PATH=f"{tools}:{bench.env['PATH']}",
        )

    return min(
        build(*command)
        for command in [
            (tools / "jupyter-book", "build", "."),
            (tools / "jupyter-book", "build", "."),
            ("quarto", "render", "page.ipynb", "--execute"),
        ]
    )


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
    pages = sorted(bench.clone.glob("docs/chapters/*.md"))
    coded = [page for page in pages if chapter_number(page) in CODE_CHAPTERS]
    bench.run(*MKDOCS, "build")  # Fetches Python for the browser, as a first run would.
    with _serving(bench) as address:
        urls = {page: f"{address}/chapters/{page.stem}/" for page in pages}
        ours = {page: _our_edit(page, urls[page]) for page in pages}
        code = {page: _our_code_edit(bench, page, urls[page]) for page in coded}
    bench.run("git", "checkout", ".")

    yield ["An edit", "Time", "Times faster", "Target"]
    for name, elapsed in peers.items():
        yield [f"Prose, {name}", duration(elapsed), "", ""]
    slowest = max(ours, key=ours.__getitem__)
    fastest = min(peers.values())
    yield _row(
        "Prose, the median chapter", statistics.median(ours.values()), fastest, 6
    )
    yield _row(
        f"Prose, the slowest chapter ({chapter_number(slowest)})",
        ours[slowest],
        fastest,
        4,
    )
    for page, times in code.items():
        notebook = bench.clone / "site" / "notebooks" / f"{page.stem}.ipynb"
        peer, chapter = _peer_rerun(bench, notebook.read_bytes()), chapter_number(page)
        yield [f"Code, chapter {chapter}, the faster peer", duration(peer), "", ""]
        yield _row(f"Code, chapter {chapter}", statistics.median(times), peer, 2)
        first = f"Code, chapter {chapter}, the first edit"
        yield [first, duration(times[0]), f"{peer / times[0]:.1f}", ""]


def _row(name: str, elapsed: float, peer: float, target: int) -> list[str]:
    ratio = peer / elapsed
    met = verdict(f"at least {target}", ratio >= target)
    return [name, duration(elapsed), f"{ratio:.1f}", met]
