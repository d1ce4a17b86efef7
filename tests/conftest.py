"""Fixtures for the whole suite: the data, the record, the built site and a browser."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright
from scratch_book import ScratchBook
from support import serve_folder, unavailable

from treebook.book.data import DATA_SETS, data_folder
from treebook.book.paths import ROOT, this_book
from treebook.press.browser import launch_chromium
from treebook.press.errors import BookError
from treebook.press.record import store


@pytest.fixture(scope="session")
def data():
    """The folder of the data sets. Listings read it through TREEBOOK_DATA."""
    try:
        folder = data_folder(DATA_SETS)
    except BookError as error:
        unavailable(error)
    os.environ["TREEBOOK_DATA"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def record():
    """Each lesson's accepted values. test_drift.py proves that they are today's."""
    folder = this_book().record
    return {n: store.load(folder, n).values for n in store.recorded_lessons(folder)}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [
        sys.executable,
        "-m",
        "mkdocs",
        "build",
        "--strict",
        "--site-dir",
        folder,
    ]
    build = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert build.returncode == 0, build.stderr
    return folder


@pytest.fixture(scope="session")
def site_url(site, tmp_path_factory):
    """The built site's address, under a sub-path, with a closing slash.

    Its search index is empty: indexing the book would be half the work of loading a page.
    """
    host = tmp_path_factory.mktemp("host")
    index = (
        shutil.copytree(site, host / "some" / "book") / "search" / "search_index.json"
    )
    index.write_text(json.dumps(json.loads(index.read_bytes()) | {"docs": []}), "utf-8")
    with serve_folder(host) as address:
        yield f"{address}/some/book/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except BookError as error:
            unavailable(error)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def small_book(tmp_path_factory):
    book = ScratchBook.small(tmp_path_factory.mktemp("small"))
    built = book.build("--strict")
    assert built.returncode == 0, built.stdout
    return book


@pytest.fixture
def book(small_book, tmp_path):
    """A small book of the test's own, already accepted and built, with a warm cache."""
    return small_book.copy(tmp_path / "book")
