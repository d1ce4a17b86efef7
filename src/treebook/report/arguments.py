"""The command line of `treebook report`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from treebook.report import options
from treebook.report.options import Clock, DateOrder, Decimal, Reading, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        f"Limits: {options.MOST_ROWS:,} rows, {options.MOST_COLUMNS:,} columns, "
        f"{options.MOST_CELLS:,} cells, {options.MOST_CLASSES} classes "
        f"and {options.MOST_BYTES // 10**6:,} MB."
    )
    parser.set_defaults(run=_run)
    add = parser.add_argument
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="a table with a header row: CSV, TSV, xlsx, xls or ods",
    )
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write")

    add = parser.add_argument_group(
        "columns (repeat an option for each column)"
    ).add_argument
    for name, purpose in [
        ("--drop", "leave this column out"),
        ("--keep", "use this column, though it looks like an identifier or free text"),
        ("--categories", "read this column as categories, exactly as written"),
        ("--numbers", "read this column as numbers, and its other cells as missing"),
    ]:
        add(name, action="append", default=[], metavar="COLUMN", help=purpose)

    add = parser.add_argument_group("the split").add_argument
    add("--group", metavar="COLUMN", help="keep rows with one value of it on one side")
    add("--time", metavar="COLUMN", help="train on earlier rows and test on later ones")

    add = parser.add_argument_group(
        "reading (needed only if the file is unclear)"
    ).add_argument
    add(
        "--decimal",
        choices=get_args(Decimal),
        help="the decimal mark in 1.234 or 1,234",
    )
    add("--dates", choices=get_args(DateOrder), help="the order in 01/02/03")
    add(
        "--latest-year",
        type=_between(1800, 2199),
        metavar="YEAR",
        help="the last year that a two-digit year can mean",
    )
    add("--times", choices=get_args(Clock), help="the meaning of 58:54 beside 1:00:10")
    add(
        "--missing",
        action="append",
        default=[],
        metavar="MARK",
        help="one more way in which a missing value is written",
    )
    add("--ignore-case", action="store_true", help="count Yes and yes as one value")
    add(
        "--sheet",
        metavar="NAME",
        help="the sheet (default: the first visible one that names the target)",
    )
    add("--encoding", metavar="NAME", help="the text's encoding, such as shift_jis")
    add(
        "--separator",
        type=_separator,
        metavar="MARK",
        help="one character, or the word tab",
    )

    add = parser.add_argument_group("the experiment").add_argument
    for name, low, high, default, purpose in [
        ("--seed", 0, options.LARGEST_SEED, Settings.seed, "the split's seed"),
        ("--trees", 1, options.MOST_TREES, Settings.trees, "trees in the forest"),
        (
            "--splits",
            1,
            options.MOST_SPLITS,
            Settings.splits,
            "folds to compare the models on",
        ),
        ("--jobs", 1, 1024, os.cpu_count() or 1, "models to fit at once"),
    ]:
        described = f"{purpose} (default: {default})"
        add(
            name, type=_between(low, high), default=default, metavar="N", help=described
        )


def _run(args: argparse.Namespace) -> int:
    # Importing the libraries makes many objects that last, so collect garbage seldom.
    gc.set_threshold(50_000)
    from treebook.report.command import report

    def chosen(group: type) -> dict[str, Any]:
        return {field.name: getattr(args, field.name) for field in fields(group)}

    # A terminal that cannot show a column's name should not stop the report.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    report(
        args.file, args.out, Reading(**chosen(Reading)), Settings(**chosen(Settings))
    )
    return 0


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(
                f"give a whole number from {low} to {high:,}"
            )
        return int(text)

    return whole_number


def _separator(text: str) -> str:
    mark = "\t" if text in ("tab", r"\t") else text
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError("give one character, or the word tab")
    return mark
