"""What the backend sends and gets back. It mirrors electron/backend/engines/spark/protocol.ts."""

from typing import Literal, TypedDict


class Field(TypedDict):
    name: str
    type: str


class TableInput(TypedDict):
    name: str
    sparkName: list[str]
    file: str | None
    columns: list[Field]
    businessColumns: list[str]
    primaryKey: list[str]


class FolderInput(TypedDict):
    name: str
    directory: str


class ShortcutEntry(TypedDict):
    name: str
    type: str
    source: str | None


class Program(TypedDict):
    itemFolder: str
    file: str
    text: str
    sqlTables: list[str]
    withoutModule: list[str]
    shortcuts: list[ShortcutEntry]


class Statement(TypedDict):
    sql: str
    isResult: bool


class Contract(TypedDict):
    kind: Literal["Assumption", "Test", "Table", "View", "Folder"]
    name: str
    primaryKey: list[str]
    schema: list[Field] | None
    identity: str | None
    isIncremental: bool
    fileKeys: list[str]


class Job(TypedDict):
    itemId: str
    contract: Contract
    program: Program | None
    statements: list[Statement]
    tables: list[TableInput]
    folders: list[FolderInput]
    now: str
    output: str


class ResultField(Field):
    storedType: str


Answer = dict[str, object]
