"""Turns a DataFrame into the one Parquet file that the backend reads."""

import re
import shutil
from pathlib import Path

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql import types as T

from .protocol import ResultField

PLAIN_TYPE = re.compile(r"boolean|(tiny|small|big)?int|float|double|decimal\(.*|string|binary|date|timestamp(_ntz)?")


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def by_position(frame: DataFrame) -> DataFrame:
    """The author's names may be repeated, or hold any character."""
    return frame.toDF(*(f"c{position}" for position in range(len(frame.columns))))


def write_frame(frame: DataFrame, folder: Path, output: str) -> list[ResultField]:
    """Writes every row in order, with its columns named by position, and describes those."""
    fields = frame.schema.fields
    stored = [_stored(F.col(f"c{position}"), field.dataType) for position, field in enumerate(fields)]
    conf = frame.sparkSession.conf
    conf.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
    conf.set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
    conf.set("spark.sql.files.maxRecordsPerFile", "0")
    parts = folder / "result"
    by_position(by_position(frame).select(*(value for value, _ in stored))).coalesce(1).write.parquet(str(parts))
    (part,) = parts.glob("part-*.parquet")
    shutil.move(part, output)
    return [
        {"name": field.name, "type": field.dataType.simpleString(), "storedType": stored_type}
        for field, (_, stored_type) in zip(fields, stored, strict=True)
    ]


def _stored(value: Column, data_type: T.DataType) -> tuple[Column, str]:
    if isinstance(data_type, T.NullType):
        return value.cast("int"), "int"
    stored_type = _stored_type(data_type)
    return value.cast(stored_type), stored_type


def _stored_type(data_type: T.DataType) -> str:
    """What Parquet or DuckDB would not keep, such as an interval, is kept as Spark's text for it."""
    if isinstance(data_type, T.ArrayType):
        return f"array<{_stored_type(data_type.elementType)}>"
    if isinstance(data_type, T.MapType):
        return f"map<{_stored_type(data_type.keyType)},{_stored_type(data_type.valueType)}>"
    if isinstance(data_type, T.StructType):
        names = {name.lower() for name in data_type.names} - {""}
        if not names or len(names) < len(data_type.fields):
            return "string"
        return f"struct<{','.join(f'{quoted(field.name)}:{_stored_type(field.dataType)}' for field in data_type)}>"
    name = data_type.simpleString()
    return name if PLAIN_TYPE.fullmatch(name) else "string"
