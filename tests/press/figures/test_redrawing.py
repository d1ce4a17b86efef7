import matplotlib
import pytest
from matplotlib.figure import Figure

from treebook.press.figures import redrawing
from treebook.press.figures.pictures import drawings


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """The figures that were really drawn."""
    monkeypatch.setenv("TREEBOOK_CACHE", str(tmp_path))
    figures = []
    monkeypatch.setattr(
        redrawing, "drawings", lambda one: figures.append(one) or drawings(one)
    )
    return figures


def figure(colour="red", unit="kg"):
    axes = Figure().subplots()
    axes.plot([1, 2], color=colour)
    axes.yaxis.set_major_formatter(lambda value, _: f"{value} {unit}")
    return axes.figure


def test_only_an_equal_figure_in_equal_surroundings_is_spared(drawn):
    first = redrawing.kept_drawings(figure(), str)
    assert redrawing.kept_drawings(figure(), str) == first
    assert len(drawn) == 1
    for other in figure(colour="blue"), figure(unit="g"):
        assert redrawing.kept_drawings(other, str) != first
    redrawing.kept_drawings(figure(), lambda: "a helper has changed")
    same = figure()
    with matplotlib.rc_context({"path.simplify": False}):
        redrawing.kept_drawings(same, str)
    redrawing.kept_drawings(figure(), str, afresh=True)
    assert len(drawn) == 6


def test_a_drawing_that_reads_a_file_is_not_kept(drawn):
    for _ in range(2):
        redrawing.kept_drawings(figure(), iter(["before", "after"]).__next__)
    assert len(drawn) == 2
