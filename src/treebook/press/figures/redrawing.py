"""Drawing takes longer than most lessons, so a figure that an edit left alone is not redrawn."""

import hashlib
import io
import json
from collections.abc import Callable
from typing import Any

import cloudpickle
import matplotlib
from matplotlib.figure import Figure
from matplotlib.transforms import TransformNode

from treebook.press import cache
from treebook.press.figures.pictures import drawings


def kept_drawings(
    figure: Figure, surroundings: Callable[[], str], afresh: bool = False
) -> dict[str, str]:
    """A figure is drawn from its pickle, so equal pickles give equal drawings.

    `surroundings` marks the files read so far, whose code the pickle only names.
    """
    before, state = surroundings(), io.BytesIO()
    _WithoutAddresses(state).dump((figure, dict(matplotlib.rcParams)))
    key = cache.digest(
        before, matplotlib.__version__, hashlib.sha256(state.getvalue()).hexdigest()
    )
    if not afresh and (kept := cache.read(key)):
        return dict(json.loads(kept))
    drawn = drawings(figure)
    if surroundings() == before:  # Or the drawing read a file that the key lacks.
        cache.write(key, json.dumps(drawn))
    return drawn


class _WithoutAddresses(cloudpickle.Pickler):  # type: ignore[misc]
    """A transform lists, by memory address, the others that it must tell of a change."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, TransformNode):
            return type(value), (), {**vars(value), "_parents": None}
        return super().reducer_override(value)
