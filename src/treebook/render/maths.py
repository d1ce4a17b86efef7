"""LaTeX to MathML, at build time, so that readers load no script for maths."""

import re

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)


def mathml(latex: str, *, display: bool = False) -> str:
    """Raises `math_core.LatexError` on a typo."""
    # A bare % would start a LaTeX comment and silently drop the rest of the line.
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)
