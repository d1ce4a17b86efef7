import pytest

from treebook.press.site.watch import Edits


@pytest.fixture
def edits(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("old")
    (edits := Edits()).watch([tmp_path], [])
    edits.look(set())
    edits.take()
    return edits


def test_a_save_with_no_event_is_found_by_the_next_whole_look(edits, tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    for path in a, b:
        path.write_text("newer")
    assert edits.look({a})
    assert edits.take() == ({a}, True)
    assert edits.look(set())
    assert edits.take() == ({b}, True)
    assert not edits.look({a, b})


def test_a_new_or_deleted_file_changes_the_set_of_files(edits, tmp_path):
    (tmp_path / "c").write_text("new")
    assert edits.look({tmp_path / "c"})
    assert edits.take() == ({tmp_path / "c"}, False)
    (tmp_path / "a").unlink()
    assert edits.look({tmp_path / "a"})
    assert edits.take() == ({tmp_path / "a"}, False)
