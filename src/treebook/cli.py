"""The `treebook` command. Each subcommand imports its code late, so that help is instant."""

import argparse
import sys
from pathlib import Path

from treebook.book.drills.catalogue import BANK_VERSIONS, MOST_VERSIONS
from treebook.press.errors import BookError
from treebook.press.homework import arguments as homework
from treebook.press.project import PDF_NAME, Project, nearest_project
from treebook.report import arguments as report

PDF_EXTRA = ("playwright", "pypdf")


def _project() -> Project:
    """The book around the working folder, or else this package's own."""
    from treebook.book.paths import this_book

    return nearest_project(Path.cwd()) or this_book()


def _project_to_compute() -> Project:
    """The workers load their libraries while this process loads its own, and the record."""
    from treebook.press.record.compute import workers

    project = _project()
    workers()
    return project


def _check(args: argparse.Namespace) -> int:
    project = _project_to_compute()
    from treebook.press.review import check

    return check(project, args.lessons, args.summary)


def _accept(args: argparse.Namespace) -> int:
    project = _project_to_compute()
    from treebook.press.review import accept

    return accept(project, args.lessons)


def _build(args: argparse.Namespace) -> int:
    from treebook.press.site.build import build_into, choose_chapters

    project = _project()
    choose_chapters(project, args.chapters)
    build_into(project, args.out, args.pdf)
    print(f"Built the book in {args.out}")
    return 0


def _pdf(args: argparse.Namespace) -> int:
    from treebook.press.site.build import choose_chapters, write_pdf

    project = _project()
    choose_chapters(project, args.chapters)
    write_pdf(project, args.out)
    print(f"Wrote {args.out}")
    return 0


def _slides(args: argparse.Namespace) -> int:
    from treebook.press.slides.folder import decks_of, write_slides

    project = _project()
    write_slides(project, decks_of(project, args.chapters), args.out, args.pdf)
    print(f"Wrote the slides. Open {args.out / 'index.html'}")
    return 0


def _worksheet(args: argparse.Namespace) -> int:
    from treebook.book.worksheet.order import read_order

    usual = 1 if args.format == "html" else BANK_VERSIONS
    versions = usual if args.versions is None else args.versions
    order = read_order(args.seed, versions, args.chapters)

    from treebook.book.worksheet.command import write_worksheet

    write_worksheet(order, args.out, args.format)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="treebook",
        description="A textbook on decision trees, random forests and boosting.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    check = command("check", "recompute every value and compare it with the record")
    check.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="only these lessons"
    )
    check.add_argument(
        "--summary",
        type=Path,
        metavar="FILE",
        help="also append the outcome, as Markdown",
    )
    check.set_defaults(run=_check)

    accept = command("accept", "recompute every value and make it the record")
    accept.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="only these lessons"
    )
    accept.set_defaults(run=_accept)

    build = command("build", "build the site, with or without a checkout")
    build.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the site's folder"
    )
    build.add_argument("--pdf", action="store_true", help="put the PDF on the site too")
    build.set_defaults(run=_build)

    pdf = command("pdf", "print the book as one PDF (needs Chromium)")
    pdf.add_argument(
        "--out",
        type=Path,
        default=Path(PDF_NAME),
        metavar="FILE",
        help="default: %(default)s",
    )
    pdf.set_defaults(run=_pdf)

    slides = command("slides", "write each chapter's deck, to present with no network")
    slides.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the decks' folder"
    )
    slides.add_argument(
        "--pdf", action="store_true", help="print each deck too (needs Chromium)"
    )
    slides.set_defaults(run=_slides)
    for publishing in (build, pdf, slides):
        publishing.add_argument(
            "--chapters",
            nargs="+",
            metavar="C",
            help="only these chapters, in this order, such as 1-4,7,12 (default: all)",
        )
    report.add_arguments(
        command("report", "do the project milestone on your own table")
    )

    worksheet = command("worksheet", "write drills for paper, Moodle or Canvas")
    worksheet.add_argument(
        "--seed",
        type=int,
        required=True,
        metavar="N",
        help="0 or more; the same seed gives the same sheet",
    )
    worksheet.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help="the folder for the drills and their key",
    )
    worksheet.add_argument(
        "--format",
        choices=["html", "moodle", "qti"],
        default="html",
        help="a sheet to print, or question banks for Moodle or Canvas (default: html)",
    )
    worksheet.add_argument(
        "--chapters",
        nargs="+",
        metavar="C",
        help="numbers or ranges, such as 1 3 or 1-4 (default: all)",
    )
    worksheet.add_argument(
        "--versions",
        type=int,
        metavar="N",
        help=f"how many different versions, up to {MOST_VERSIONS} "
        f"(default: 1 to print, and {BANK_VERSIONS} in a bank)",
    )
    worksheet.set_defaults(run=_worksheet)
    homework.add_commands(command, _project)

    return parser


def main() -> int:
    args = _parser().parse_args()
    try:
        return int(args.run(args))
    except (BookError, OSError) as error:
        print(f"treebook: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in PDF_EXTRA:
            raise
        print(
            f"treebook: a PDF needs {error.name}. Install treebook with its 'pdf' extra, "
            "as in: pip install '.[pdf]'",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        return 130
