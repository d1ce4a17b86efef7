"""Importing these takes longer than most lessons, so it is done once, before they fork."""

import contextlib
import gc
from importlib import import_module

LIBRARIES = [
    *("pandas", "matplotlib.pyplot", "matplotlib.backends.backend_svg"),
    *("sklearn.ensemble", "sklearn.inspection", "sklearn.neighbors"),
]

gc.disable()
for name in LIBRARIES:
    with contextlib.suppress(ImportError):  # Only a lesson that needs it should fail.
        import_module(name)
# Or each lesson's collector would scan all of this, and so copy its memory.
gc.freeze()
gc.enable()
