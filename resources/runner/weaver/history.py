"""A local Folder has had one load, which added all its files."""

from datetime import UTC, datetime
from pathlib import Path

from selvedge_runner.files import list_files
from selvedge_runner.stage import current_stage

from .errors import LoadError

NEVER_LOADED = datetime(1900, 1, 1, tzinfo=UTC)


def added_since(folder: Path, bookmark: datetime) -> dict[Path, datetime]:
    require_aware(bookmark)
    loaded_at = current_stage().loaded_at
    return dict.fromkeys(list_files(folder), loaded_at) if loaded_at > bookmark else {}


def require_aware(bookmark: object) -> None:
    if not isinstance(bookmark, datetime) or bookmark.utcoffset() is None:
        raise LoadError("A bookmark must be a datetime with a time zone, such as self.bookmark().")
