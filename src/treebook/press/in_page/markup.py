"""The HTML that assets/js/python brings to life."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

from treebook.press.numbers import listed
from treebook.press.pages.page import Page

LIBRARY_NAMES = {
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "xgboost": "XGBoost",
    "lightgbm": "LightGBM",
}
BUTTONS = {
    "check": "Check",
    "run": "Run",
    "stop": "Stop",
    "reset": "Reset",
    "edit": "Edit",
    "open": "Open a CSV file",
}


def attributes(data: Mapping[str, str]) -> str:
    return " ".join(f'data-{name}="{escape(value)}"' for name, value in data.items())


def script(page: Page) -> str:
    address = page.address("assets/js/python/main.js")
    return f'<script type="module" src="{address}"></script>'


@dataclass(frozen=True)
class Live:
    """What a box of code needs to run: its `data-` attributes, and its buttons."""

    attributes: str
    tools: str

    def box(self, listing: str, output: str = "", kind: str = "") -> str:
        return (
            f'<div class="tb-sample tb-live {kind}" {self.attributes}>{listing}{self.tools}'
            f'{output}<div class="tb-live-result" aria-live="polite"></div></div>'
        )


def live(
    page: Page, name: str, label: str, buttons: Iterable[str], data: Mapping[str, str]
) -> Live:
    """`name` is where the reader's code is saved. The first button is the main one."""
    row = "".join(
        f'<button type="button" data-does="{does}"'
        f"{' disabled' if does == 'stop' else ''}>{BUTTONS[does]}</button>"
        for does in buttons
    )
    return Live(
        attributes({"code": name, "label": label, **data}),
        f'<div class="tb-tools" data-search-exclude>{row}'
        f'<span class="tb-status" role="status"></span></div>{script(page)}',
    )


def elsewhere(page: Page, libraries: Iterable[str]) -> str:
    """The way to run a sample that needs more than the browser has."""
    notebook = page.address(f"notebooks/{page.source.path.stem}.ipynb")
    names = listed(sorted((LIBRARY_NAMES.get(n, n) for n in libraries), key=str.lower))
    return (
        '<details class="tb-elsewhere" data-search-exclude>'
        f"<summary>Needs {names}. Run it in the notebook</summary><ol>"
        f'<li><a href="{escape(notebook)}" download>Download this page\'s notebook</a>.</li>'
        '<li>Go to <a href="https://colab.research.google.com/">Google Colab</a>, '
        "and sign in.</li>"
        "<li>Choose <b>File</b>, then <b>Upload notebook</b>, and pick the file.</li>"
        "<li>Choose <b>Runtime</b>, then <b>Run all</b>.</li></ol></details>"
    )
