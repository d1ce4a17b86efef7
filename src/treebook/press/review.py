"""`treebook check` and `treebook accept`: review recomputed results against the record."""

from pathlib import Path

from treebook.press.errors import BookError
from treebook.press.pages.changes import ChangeReport
from treebook.press.pages.source import page_paths, read_source
from treebook.press.pages.template import fill
from treebook.press.project import Project
from treebook.press.record import store
from treebook.press.record.cells import lesson_paths
from treebook.press.record.compute import Run, compute, raise_errors
from treebook.press.record.inputs import fingerprint
from treebook.press.record.results import Results
from treebook.press.record.values import Draw


class Review:
    """The chosen lessons, or all, run again. The others keep their accepted values."""

    def __init__(self, project: Project, chosen: list[str], draw: Draw) -> None:
        lessons = sorted(lesson_paths(project))
        known = {*lessons, *store.recorded_lessons(project.record)}
        if unknown := sorted(set(chosen) - known):
            raise BookError(
                f"There is no lesson {unknown[0]}. The lessons are: {', '.join(lessons)}."
            )
        self.record = {lesson: store.load(project.record, lesson) for lesson in known}
        wanted = [lesson for lesson in lessons if lesson in (chosen or lessons)]
        self.fresh = compute(project, wanted, draw)
        raise_errors(self.fresh)
        runs = {
            lesson: Run(dict.fromkeys(old.inputs, ""), old.values, old.pictures)
            for lesson, old in self.record.items()
            if lesson in lessons
        } | self.fresh
        self.results = Results(
            project,
            {lesson: run.values for lesson, run in runs.items()},
            {lesson: old.values for lesson, old in self.record.items()},
            runs,
        )
        paths = page_paths(project)
        if chosen and not self.results.changes:
            # With nothing to trace, only these lessons' own pages are their concern.
            paths = [path for path in paths if read_source(path).lesson in chosen]
        pages = [fill(path, self.results) for path in paths]
        self.report = ChangeReport(self.results, pages)


def check(project: Project, lessons: list[str], summary: Path | None) -> int:
    try:
        review = Review(project, lessons, draw="none")
    except BookError as error:
        _append(
            summary, f"## The book could not be computed\n\n````text\n{error}\n````\n"
        )
        raise
    _append(summary, review.report.markdown())
    if review.results.changes or review.report.problems:
        print(review.report.text())
        return 1
    print(
        f"Recomputed {', '.join(lessons) or 'every lesson'}: all values equal the record."
    )
    if not all(
        review.record[lesson].matches(fingerprint(run.inputs))
        for lesson, run in review.fresh.items()
    ):
        print(
            "The code has changed, though no value has. Run 'treebook accept' to refresh the "
            "fingerprints, so that a fresh clone builds without computing."
        )
    return 0


def accept(project: Project, lessons: list[str]) -> int:
    review = Review(project, lessons, draw="all")
    results, report = review.results, review.report
    changed = {change.lesson for change in results.changes}
    # Unchanged lessons keep their accepted digits, so last-bit noise makes no diff.
    entries = {
        lesson: store.entry_of(
            lesson,
            run.values if lesson in changed else results.accepted[lesson],
            run.pictures,
            run.inputs,
        )
        for lesson, run in review.fresh.items()
    }
    if report.problems:
        heading = "The build will still fail, because of these pages:"
        print(heading, *report.problems, sep="\n")
    listing = report.listing()
    store.save(project.record, entries)
    for lesson in results.accepted.keys() - results.values.keys():
        store.remove(project.record, lesson)
    print(*listing, f"Accepted {len(results.changes)} changed values.", sep="\n")
    return 0


def _append(summary: Path | None, text: str) -> None:
    if summary:
        with summary.open("a", encoding="utf-8") as file:
            file.write(text)
