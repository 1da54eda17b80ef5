"""The files of a Folder, and the patterns that claim them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path


def list_files(folder: Path, patterns: Sequence[str] = ()) -> list[Path]:
    """The files beneath a folder that match any pattern, or all of them where there is none."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if is_claimed(path.relative_to(folder).as_posix(), patterns)]


def is_claimed(relative: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(_matches(relative.split("/"), pattern.split("/")) for pattern in patterns)


def _matches(names: list[str], pattern: list[str]) -> bool:
    if pattern[:1] == ["**"]:
        return any(_matches(names[skipped:], pattern[1:]) for skipped in range(len(names) + 1))
    if not names or not pattern:
        return names == pattern
    return fnmatchcase(names[0], pattern[0]) and _matches(names[1:], pattern[1:])
