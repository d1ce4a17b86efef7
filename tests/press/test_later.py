import functools
import os
import time

import pytest

from treebook.press import cache
from treebook.press.later import Backlog, Later


@pytest.fixture
def backlog(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEBOOK_CACHE", str(tmp_path))
    yield (backlog := Backlog())
    backlog.close()
    assert backlog.assistant.poll() is not None


def test_another_process_makes_the_text(backlog, tmp_path):
    backlog.add(tmp_path / "a", later := Later("a", os.getcwd))
    deadline = time.monotonic() + 60
    while cache.read("a") is None:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert later.text() != later.make()


def test_every_text_is_made_though_that_process_fails(backlog, tmp_path):
    backlog.add(tmp_path / "bad", Later("bad", functools.partial(int, "x")))
    for name in "abc":
        backlog.add(tmp_path / name, Later(name, (name * 99_999).upper))
    backlog.assistant.wait()
    *good, (_, bad) = backlog
    assert {later.text()[0] for _, later in good} == set("ABC")
    with pytest.raises(ValueError, match="invalid literal"):
        bad.text()
