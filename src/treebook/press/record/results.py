"""The results of today's code, beside the accepted ones."""

import functools
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from treebook.press import cache
from treebook.press.errors import BookError
from treebook.press.project import Project
from treebook.press.record import store
from treebook.press.record.cells import lesson_paths
from treebook.press.record.compare import Change, changes
from treebook.press.record.compute import Run, compute
from treebook.press.record.inputs import Inputs, fingerprint
from treebook.press.record.samples import Sample, read_samples
from treebook.press.record.values import Values, lesson_of


@dataclass(eq=False)
class Results:
    """A lesson that failed has no values, and its run holds the error."""

    project: Project
    values: dict[str, Values]
    accepted: dict[str, Values]
    runs: dict[str, Run] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._samples: dict[str, dict[str, Sample]] = {}

    @functools.cached_property
    def errors(self) -> dict[str, str]:
        return {lesson: run.error for lesson, run in self.runs.items() if run.error}

    @functools.cached_property
    def changes(self) -> list[Change]:
        return [
            change
            for lesson in sorted({*self.values, *self.accepted} - self.errors.keys())
            if self.values.get(lesson) is not self.accepted.get(lesson)
            for change in changes(
                lesson, self.accepted.get(lesson, {}), self.values.get(lesson, {})
            )
        ]

    @functools.cached_property
    def lesson_paths(self) -> dict[str, Path]:
        return lesson_paths(self.project)

    @functools.cached_property
    def input_paths(self) -> set[Path]:
        names = {name for run in self.runs.values() for name in run.inputs}
        return Inputs(self.project).paths(names) | set(self.lesson_paths.values())

    def samples(self, lesson: str) -> dict[str, Sample]:
        if lesson not in self._samples:
            self._samples[lesson] = read_samples(
                self.project, self.lesson_paths[lesson]
            )
        return self._samples[lesson]

    def picture(self, name: str) -> dict[str, str]:
        """The SVG of a recorded plot, at each width. `check` draws none."""
        return {"wide": "", "narrow": ""} | store.drawings_of(
            name, self.runs[lesson_of(name)].pictures
        )

    def changed_since(self, earlier: "Results") -> Iterator[str]:
        """The names of what differs: single values if possible, or else whole lessons."""
        for lesson, run in self.runs.items():
            old = earlier.runs.get(lesson, Run({}))
            if run is old:
                continue
            if (run.error, run.pictures, {*run.inputs}) != (
                old.error,
                old.pictures,
                {*old.inputs},
            ):
                yield lesson
            # A sample's code may have changed though its output has not.
            yield f"{lesson}.samples"
            yield from (
                change.name for change in changes(lesson, old.values, run.values)
            )

    def are_current(self) -> bool:
        now = Inputs(self.project)
        return lesson_paths(self.project) == self.lesson_paths and all(
            now.marks(run.inputs) == run.inputs for run in self.runs.values()
        )


def gather(project: Project, earlier: Results | None = None) -> Results:
    """Take each lesson from the record or the cache if its inputs are unchanged, else run it.

    `earlier` spares reading a record that has not been touched since.
    """
    paths, now = lesson_paths(project), Inputs(project)
    accepted, runs = (
        (dict(earlier.accepted), dict(earlier.runs)) if earlier else ({}, {})
    )
    runs = {
        lesson: run
        for lesson, run in runs.items()
        if lesson in paths and now.marks(run.inputs) == run.inputs
    }
    for lesson in {*paths, *store.recorded_lessons(project.record)} - runs.keys():
        try:
            entry = store.load(project.record, lesson)
        except BookError as error:
            runs[lesson] = Run({}, error=str(error))
            continue
        accepted[lesson] = entry.values
        if lesson not in paths:
            continue
        own = now.name_of(paths[lesson])
        marks = now.marks({own, *entry.inputs})
        if entry.matches(fingerprint(marks)):
            runs[lesson] = Run(marks, entry.values, entry.pictures)
        elif cached := _cached(own, now):
            runs[lesson] = cached

    stale = sorted(paths.keys() - runs.keys())
    for lesson, run in compute(project, stale, "changed").items():
        runs[lesson] = run
        if not run.error:
            _keep(now.name_of(paths[lesson]), run)
    values = {lesson: run.values for lesson, run in runs.items()}
    return Results(project, values, accepted, runs)


def _cached(own: str, now: Inputs) -> Run | None:
    """The lesson's text leads to what it read last time, and their marks to the run."""
    inputs = cache.read(fingerprint(now.marks([own])))
    found = inputs and cache.read(
        cache.digest(own, fingerprint(now.marks(json.loads(inputs))))
    )
    return Run(**json.loads(found)) if found else None


def _keep(own: str, run: Run) -> None:
    cache.write(cache.digest(own, fingerprint(run.inputs)), json.dumps(asdict(run)))
    cache.write(fingerprint({own: run.inputs[own]}), json.dumps(list(run.inputs)))
