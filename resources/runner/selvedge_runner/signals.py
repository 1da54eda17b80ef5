"""Ways for a job to end early. They are not Exceptions, so an author's `except Exception` cannot hide them."""

from typing import Literal


class Needs(BaseException):
    """The job reads something that it was not given. The backend finds it and sends the job again."""

    def __init__(self, area: Literal["table", "folder"], parts: list[str]) -> None:
        super().__init__(".".join(parts))
        self.area = area
        self.parts = parts


class Unsupported(BaseException):
    """The code may well work on Fabric, but what it uses has no local imitation."""


class InputGone(BaseException):
    """Another preview has replaced a cached input."""
