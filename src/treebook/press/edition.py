"""What a build is for."""

from dataclasses import dataclass

# Its place among the `extra` settings of MkDocs, where the press's commands put it.
EDITION = "treebook_edition"


@dataclass(frozen=True)
class Edition:
    is_served: bool = False  # Downloads go on in the background.
    is_published: bool = False  # A download that fails stops the build.
    has_pdf: bool = False
