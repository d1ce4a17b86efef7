"""The one array type that the core's signatures use."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
