"""What the backend sends. It mirrors electron/backend/fabric/lakehouse/protocol.ts."""

from typing import Literal, TypedDict

from selvedge_runner.protocol import Statement


class Lakehouse(TypedDict):
    workspaceId: str
    workspaceName: str
    id: str
    name: str


class Program(TypedDict):
    itemId: str
    lakehouse: Lakehouse
    path: str
    texts: dict[str, str]


class Job(TypedDict):
    kind: Literal["Assumption", "Test"]
    primaryKey: list[str]
    program: Program | None
    statements: list[Statement]
    filter: str | None
    limit: int
