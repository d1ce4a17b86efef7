"""A disk cache whose keys name everything that an entry depends on."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path


def keep_in(default: Path) -> None:
    """Choose the folder, for this process and its children, unless one is chosen."""
    chosen = Path(os.environ.get("TREEBOOK_CACHE") or default)
    os.environ["TREEBOOK_CACHE"] = str(chosen.absolute())


def folder() -> Path:
    return Path(os.environ.get("TREEBOOK_CACHE") or user_cache_path("treebook"))


def entries() -> Path:
    return folder() / "build"


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def read(key: str) -> str | None:
    """Return an entry, or None if it is absent or damaged."""
    try:
        seal, _, text = (entries() / key).read_bytes().decode().partition("\n")
    except (OSError, UnicodeDecodeError):
        return None
    return text if seal == digest(key, text) else None


def write(key: str, text: str) -> None:
    draft = entries() / f"{key}.{os.getpid()}"
    # A cache that cannot be written costs only time.
    with contextlib.suppress(OSError):
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(f"{digest(key, text)}\n{text}".encode())
        draft.replace(draft.with_name(key))


def remember(key: str, make: Callable[[], str]) -> str:
    text = read(key)
    if text is None:
        text = make()
        write(key, text)
    return text
