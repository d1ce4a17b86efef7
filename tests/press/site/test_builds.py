"""Each kind of drift, made in a small book and seen by `check` or by a build."""

import os
import re
import shutil

import pytest
from scratch_book import ScratchBook, files_of_the_manual

from treebook.press import cache

LESSON = "lessons/small.py"
COUNTS = "counts.py"
PAGE = "docs/chapters/small.md"


def test_a_fresh_clone_builds_without_computing(book):
    shutil.rmtree(book.root / ".cache", ignore_errors=True)
    built = book.build("--strict")
    assert built.returncode == 0
    assert "Computing" not in built.stdout
    page = book.built()
    assert "The impurity is 0.480" in page
    assert "<mn>0.48</mn>" in page
    assert "Computed with scikit-learn" in page


@pytest.mark.parametrize(
    ("file", "old", "new", "shown"),
    [
        (LESSON, "gini(COUNTS)", "gini(COUNTS) + 0.01", "0.490"),
        (COUNTS, "6, 4", "5, 5", "0.500"),
    ],
    ids=["lesson", "helper"],
)
def test_a_code_edit_is_never_hidden(book, file, old, new, shown):
    book.edit(file, old, new)
    built = book.build("--strict")
    assert built.returncode != 0
    assert "Computing small:" in built.stdout
    assert f"small.gini: 0.48 -> {float(shown)}" in built.stdout
    assert re.search(rf"small\.py:\d+, shown on {PAGE}", built.stdout)
    assert re.search(f'tb-changed">{shown} <del[^>]*>0.480<', book.built())


def test_another_library_version_recomputes(book):
    metadata = "Metadata-Version: 2.1\nName: scikit-learn\nVersion: 9.9.9\n"
    book.env["PYTHONPATH"] += os.pathsep + str(book.root / "newer")
    book.write("newer/scikit_learn-9.9.9.dist-info/METADATA", metadata)
    assert "Computing other, small" in book.build("--strict").stdout
    assert "scikit-learn 9.9.9" in book.built()


@pytest.mark.parametrize(
    ("reading", "file"),
    [
        ('import pandas\nn = pandas.read_csv("tables/t.csv").n.sum()', "tables/t.csv"),
        ('n = int(open("../outside.csv").read().split()[1])', "../outside.csv"),
        ('import glob\nn = 7000 + len(glob.glob("tables/*"))', "tables/new.csv"),
        ('import sys\nsys.path.append("..")\nn = __import__("far").N', "../far.py"),
    ],
)
def test_whatever_a_lesson_reads_is_never_stale(book, reading, file):
    for name in ("tables/t.csv", "../outside.csv"):
        book.write(name, "n\n7001\n")
    book.write("../far.py", "N = 7001\n")
    book.write("lessons/more/other.py", f'{reading}\nresults = {{"count": n}}\n')
    assert book.treebook("accept", "other").returncode == 0
    book.write(file, "N = 7002\n" if file.endswith(".py") else "n\n7002\n")
    assert "other.count: 7001 -> 7002" in book.build("--strict").stdout
    assert "Computing" not in book.build().stdout
    assert ">7002 <del" in book.built("chapters/other")


def test_pages_with_the_same_text_show_their_own_lessons(book):
    book.write("lessons/twin.py", 'results = {"count": 8765}\n')
    book.write(
        "docs/twin.md", book.read("docs/chapters/other.md").replace("other", "twin")
    )
    assert book.treebook("accept", "twin").returncode == 0
    for build in (["mkdocs", "build", "--strict"], ["zensical", "build", "--clean"]):
        book.edit("mkdocs.yml", "tables]", "tables, treebook.press.zensical]")
        built = book.python("-m", *build)
        assert built.returncode == 0, built.stdout
        assert "There are 8765" in book.built("twin")
        assert "There are 4321" in book.built("chapters/other")
        assert (book.root / "site/assets/js/exercises/main.js").exists()
        book.edit("mkdocs.yml", ", treebook.press.zensical]", "]")


def test_it_works_beside_hooks_and_standard_options(book):
    book.write(
        "hook.py",
        "def on_page_markdown(markdown, **_):\n"
        "    return markdown.replace('A line.', 'One line.') + 'Edition 12.5'\n",
    )
    options = "hooks: [hook.py]\nuse_directory_urls: false\ntheme: mkdocs\n"
    book.edit("mkdocs.yml", "theme: {name: material, font: false}\n", options)
    book.env["TREEBOOK_SITE_URL"] = "https://example.org/b/"
    built = book.build("--strict")
    assert built.returncode == 0, built.stdout
    page = book.read("site/chapters/small.html")
    assert all(text in page for text in ("is 0.480", "One line.", "Edition 12.5"))
    for address in re.findall(r'(?:href|src)="(\.\./[^"#]+)', page):
        assert (book.root / "site/chapters" / address).exists(), address
    notebook = book.read("site/notebooks/small.ipynb")
    assert "https://example.org/b/chapters/other.html#other" in notebook


def test_a_damaged_cache_is_rebuilt(book):
    book.edit(COUNTS, "6, 4", "5, 5")
    book.build()
    before = book.built()
    for entry in (book.root / ".cache" / "build").iterdir():
        entry.write_bytes(entry.read_bytes().replace(b"5", b"7")[:-1])
    assert "Computing small" in book.build().stdout
    assert book.built() == before


def test_check_sees_figures_and_output_and_writes_nothing(book, tmp_path):
    book.edit(LESSON, "[3, 4]", "[3, 5]")
    book.edit(LESSON, "2 * 21", "2 * 22")
    record, cache = book.record(), set(book.root.glob(".cache/*/*"))
    checked = book.treebook("check", "--summary", tmp_path / "summary.md")
    assert checked.returncode == 1
    assert re.search(rf"small\.plot.*4.* -> .*5.*\n.*shown on {PAGE}", checked.stdout)
    assert 'small.samples.double: ["42"] -> ["44"]' in checked.stdout
    assert (
        "| <code>small.samples.double</code> |" in (tmp_path / "summary.md").read_text()
    )
    assert (book.record(), set(book.root.glob(".cache/*/*"))) == (record, cache)

    assert book.treebook("accept").returncode == 0
    assert book.build("--strict").returncode == 0
    assert ">44</pre>" in book.built()


def test_a_refactoring_passes_with_a_hint(book):
    book.edit(COUNTS, "6, 4", "2 * 3, 4")
    checked = book.treebook("check")
    assert checked.returncode == 0
    assert "refresh the fingerprints" in checked.stdout


def test_a_false_claim_fails_even_after_accept(book):
    book.edit(COUNTS, "6, 4", "9, 1")
    assert f"{PAGE}:7: this claim is false" in book.treebook("accept").stdout
    built = book.build()
    assert built.returncode != 0
    assert f"{PAGE}:7: this claim is false: The group is mixed." in built.stdout
    book.edit(COUNTS, "9, 1", "19, 1")
    log = book.build().stdout
    assert log.index("gini is 0.095") < log.index("small.gini: 0.18 -> 0.095")


def test_a_failing_lesson_leaves_the_record_alone(book):
    book.edit("lessons/more/other.py", "4321", "1234")
    book.edit(LESSON, "2 * 21", "1 / 0")
    record = book.record()
    accepted = book.treebook("accept")
    assert accepted.returncode == 1
    assert f"{LESSON}:8: ZeroDivisionError" in accepted.stdout
    assert book.record() == record


def test_missing_data_stops_only_a_build_that_needs_it(book, tmp_path):
    book.edit("mkdocs.yml", "treebook]", "{treebook: {data_sets: treebook.book.data}}]")
    book.env["TREEBOOK_DATA"] = str(tmp_path)
    assert book.treebook("check", "other").returncode == 0
    listing = "from treebook.lessons.listings.load_loans import df"
    book.edit(LESSON, "# %% hidden", f"# %% hidden\n{listing}")
    built = book.build()
    assert built.returncode != 0
    assert re.search(r"loan_data\.csv is missing.*Save https", built.stdout)


def test_one_build_lists_the_faults_of_every_page(book):
    book.write("docs/typed.md", "# Typed\n\nIt is 0.48.\n")
    book.write("docs/unknown.md", "# Unknown\n\n<< small.gimi >>\n")
    book.write(
        "docs/maths.md", "# Maths\n\n$\\frac{1}{2}$\n\n$$\nx +\n\\fracc{1}{2}\n$$\n"
    )
    book.write("docs/link.md", "# Link\n\n[a](index.md)\n[b](gone.md)\n")
    built = book.build()
    assert built.returncode != 0
    for fault in [
        "docs/typed.md:3: typed number 0.48",
        "docs/unknown.md:3: unknown placeholder gimi",
        "docs/maths.md:7: bad LaTeX",
        "docs/link.md:4: broken link gone.md",
    ]:
        assert fault in built.stdout


def test_a_broken_anchor_fails(book):
    book.edit("docs/chapters/other.md", "# Other", "# Renamed")
    built = book.build()
    assert built.returncode != 0
    assert f"{PAGE}:17: broken link other.md#other" in built.stdout


def test_build_spares_other_files_and_removes_its_own_old_pages(book, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    book.write("docs/old.md", "# Old\n")
    assert book.treebook("build", "--out", out).returncode == 0
    (book.root / "docs/old.md").unlink()
    assert book.treebook("build", "--out", out).returncode == 0
    assert (out / "notes.txt").read_text() == "mine"
    assert (out / "chapters/small/index.html").exists()
    assert not (out / "old/index.html").exists()


def test_the_authors_page_adds_a_chapter(tmp_path, data):
    book = ScratchBook.whole(tmp_path)
    book.env["TREEBOOK_CACHE"] = str(cache.folder())
    files = files_of_the_manual("Add a chapter")
    assert len(files) == 2
    for name, text in files:
        book.write(name, text)
    book.edit("mkdocs.yml", "  - index.md\n", "  - index.md\n  - chapters/stumps.md\n")
    assert book.treebook("accept", "stumps").returncode == 0
    assert (book.root / "src/treebook/record/accepted/stumps.txt").exists()
    assert book.build("--strict").returncode == 0
    assert "is right for 84.6% of the" in book.built("chapters/stumps")


def test_two_pages_cannot_share_a_notebook(book):
    book.write("docs/extra/small.md", '# Too\n\n<< sample("small.double") >>\n')
    built = book.build()
    assert built.returncode == 1
    assert "would share the notebook small.ipynb" in built.stdout


def test_a_plot_follows_a_helper_that_runs_only_when_it_is_drawn(book):
    book.write("units.py", 'def label(value, _):\n    return "ounces"\n')
    book.edit(
        "lessons/small.py",
        "results =",
        "from units import label\naxes.yaxis.set_major_formatter(label)\nresults =",
    )
    book.build()
    assert "ounces" in book.built()
    book.edit("units.py", "ounces", "grams")
    book.build()
    assert "grams" in book.built()
    assert "ounces" not in book.built()
