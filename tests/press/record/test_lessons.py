"""How a lesson's cells run, and how they fail."""

import subprocess
import sys

import pytest

from treebook.press import sources
from treebook.press.errors import BookError
from treebook.press.project import Project
from treebook.press.record import execute
from treebook.press.record.samples import read_samples


@pytest.fixture
def project(tmp_path):
    return Project(
        *(tmp_path / n for n in ("mkdocs.yml", "docs", "", "record", "none"))
    )


@pytest.fixture
def run(project):
    def run(code):
        (project.lessons / "demo.py").write_text(f"results = {{}}\n{code}\n")
        return execute.run_lesson(project, project.lessons / "demo.py", "none", str)[0]

    return run


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("x = 2\nprint('a')\nx + 1", ["a", "3"]),
        ("import pandas as pd\npd.DataFrame({'a': [7]}).head()", ["   a", "0  7"]),
        ("1 + 1\nx = 2", None),
        ("1 + 1;", None),
        ("import matplotlib.pyplot as plt\nplt.boxplot([1, 2])", None),
    ],
)
def test_a_last_line_shows_its_value_as_in_a_notebook(run, code, output):
    assert run(f"# %% sample a\n{code}").get("samples", {}).get("a") == output


def test_each_plot_of_a_sample_is_its_own(run):
    plots = run(
        "import matplotlib.pyplot as hidden\nhidden.plot([9, 9])\n"
        "# %% sample a\nimport matplotlib.pyplot as plt\n"
        "plt.plot([1, 777])\nplt.show()\nplt.plot([1, 888])\n"
        "# %% sample b\nprint(1)"
    )["sample_plots"]
    assert list(plots) == ["a"]
    assert [("777" in str(plot), "888" in str(plot)) for plot in plots["a"]] == [
        (True, False),
        (False, True),
    ]


def test_output_and_values_come_from_one_run(run):
    code = "# %% sample a\nx = 6 * 7\nprint(x)\n# %% hidden\nresults['x'] = x"
    assert run(code) == {"x": 42, "samples": {"a": ["42"]}}


def test_a_sample_may_show_its_error(run):
    shown = run("# %% sample a raises ZeroDivisionError\nprint('before')\n1 / 0")
    assert shown["samples"]["a"] == ["before", "ZeroDivisionError: division by zero"]


def test_only_deprecations_meant_for_the_reader_fail(run):
    inside_a_library = (
        "# %% sample a\nimport warnings\n"
        "warnings.warn_explicit('old', {}, '_gb.py', 1, module='sklearn.ensemble._gb')"
    )
    assert run(inside_a_library.format("DeprecationWarning")) == {}
    with pytest.raises(BookError, match="FutureWarning: old"):
        run(inside_a_library.format("FutureWarning"))


def test_readers_see_the_warnings_that_they_will_get(run):
    shown = run("# %% sample a\nimport warnings\nwarnings.warn('careful')")
    assert shown["samples"]["a"] == ["UserWarning: careful"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "# %% sample a\nx = 1\n1 / 0",
            r"4: ZeroDivisionError.*\n.*raises ZeroDivisionError",
        ),
        ("# %% sample a raises KeyError\n1 / 0", "3: ZeroDivisionError"),
        ("# %% sample a raises KeyError\nx = 1", "2: sample a no longer raises"),
        ("secret = 1\n# %% sample a\nprint(secret)", "4: NameError"),
        (
            "# %% sample a\nimport warnings\nwarnings.warn('old', DeprecationWarning)",
            "4: DeprecationWarning: old\n  Replace",
        ),
        (
            "# %% sample a\nimport warnings\nwarnings.warn('old', FutureWarning)",
            "4: FutureWarning",
        ),
        (
            "x = 1\nresults.update(score=float('nan'))",
            r"3: demo\.score is nan\. Correct",
        ),
        ("results['a'] = {'b': [1, float('inf')]}", r"2: demo\.a\.b\[1\] is inf"),
        ("results['a'] = {1, 2}", r"2: demo\.a is a set"),
        ("# %% sample a\n# %% sample a", "3: two cells"),
        ("# %% sample a\nobject()", "2: sample a shows a memory address"),
        ("# %% hidden\nx = 1\nx = = 2", "4: invalid syntax"),
        ("# %% sample a\nraise SystemExit(0)", "3: SystemExit"),
        ("x = 1\nraise SystemExit(0)", "3: SystemExit"),
        ("# %% example a", "2: a cell starts with"),
        ("# %% sample a\nimport treebook.core", "3: a sample takes names"),
    ],
)
def test_a_fault_is_reported_with_its_line(run, code, message):
    with pytest.raises(BookError, match=rf"demo\.py:{message}"):
        run(code)


def test_a_lesson_in_another_encoding_is_named(project):
    (lesson := project.lessons / "demo.py").write_bytes(b"results = {}\n# caf\xe9\n")
    with pytest.raises(BookError, match=r"demo\.py:2: save this file as UTF-8"):
        execute.run_lesson(project, lesson, "none", str)


def test_inlined_core_source_runs_without_the_package(run, project):
    shown = run(
        "# %% source gini\nfrom treebook.core.impurity import gini\n"
        "# %% sample use\nfrom treebook.core import RandomForest\n"
        "print(gini([2, 2]), RandomForest().fit([[0], [1]] * 9, [0, 1] * 9).predict([[1]]))"
    )
    samples = read_samples(project, project.lessons / "demo.py")
    assert "def gini" in samples["gini"].shown.text
    assert "def gini" not in samples["use"].support.text
    parts = [part.text for one in samples.values() for part in (one.support, one.shown)]
    script = "\n".join(["import sys; sys.modules['treebook'] = None", *parts])
    alone = subprocess.run(
        [sys.executable, "-"], input=script, capture_output=True, text=True
    )
    assert alone.stdout.splitlines() == shown["samples"]["use"] == ["0.5 [1]"], (
        alone.stderr
    )


def test_a_syntax_error_is_reported_with_its_line(tmp_path):
    (tmp_path / "demo.py").write_text("x = 1\ny = (\n")
    with pytest.raises(BookError, match=r"demo\.py:2: .*Correct the Python syntax"):
        sources.parse(tmp_path / "demo.py")
