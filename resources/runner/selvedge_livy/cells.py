"""A DataFrame's rows as exact text, spelled as electron/backend/engines/duckdb/cell-text.ts spells them."""

import json
import math
import re
import struct
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import cast

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql import types as T
from selvedge_runner.frames import by_position, quoted

TIME_ZONE = "spark.sql.session.timeZone"
COLLECTED_AS_IS = (T.BooleanType, T.IntegralType, T.FloatType, T.DoubleType, T.DecimalType, T.BinaryType)
LARGEST_SINGLE = 3.4028235677973366e38

Rows = list[list[str | None]]


def type_name(kind: T.DataType) -> str:
    """Spark's own short name leaves a field's name unquoted, and so cannot be read back."""
    if isinstance(kind, T.ArrayType):
        return f"array<{type_name(kind.elementType)}>"
    if isinstance(kind, T.MapType):
        return f"map<{type_name(kind.keyType)},{type_name(kind.valueType)}>"
    if isinstance(kind, T.StructType):
        return f"struct<{','.join(f'{quoted(field.name)}:{type_name(field.dataType)}' for field in kind)}>"
    return kind.simpleString()


def first_rows(frame: DataFrame, limit: int) -> Rows:
    types = [field.dataType for field in frame.schema.fields]
    conf = frame.sparkSession.conf
    zone = conf.get(TIME_ZONE) or "UTC"
    # A cast takes its zone when it is analysed, so the author's expressions keep theirs.
    conf.set(TIME_ZONE, "UTC")
    try:
        plain = by_position(frame).select(*(_plain(F.col(f"c{at}"), kind) for at, kind in enumerate(types)))
    finally:
        conf.set(TIME_ZONE, zone)
    rows = plain.limit(limit).collect()
    return [[_cell(value, kind) for value, kind in zip(row, types, strict=True)] for row in rows]


def _plain(value: Column, kind: T.DataType) -> Column:
    """Python would put a timestamp in the machine's zone, and a map's entries in another order."""
    if isinstance(kind, T.ArrayType):
        return F.transform(value, lambda element: _plain(element, kind.elementType))
    if isinstance(kind, T.MapType):
        return _plain(F.map_entries(value), T.ArrayType(T.StructType().add("k", kind.keyType).add("v", kind.valueType)))
    if isinstance(kind, T.StructType):
        numbered = T.StructType([T.StructField(f"f{at}", field.dataType) for at, field in enumerate(kind.fields)])
        members = (_plain(value.cast(numbered)[field.name], field.dataType).alias(field.name) for field in numbered)
        return F.when(value.isNotNull(), F.struct(*members))
    return value if isinstance(kind, COLLECTED_AS_IS) else value.cast("string")


def _cell(value: object, kind: T.DataType) -> str | None:
    return None if value is None else _nested(value, kind) or _scalar(value, kind)


def _nested(value: object, kind: T.DataType) -> str | None:
    if isinstance(kind, T.ArrayType):
        return "[" + ",".join(_json(item, kind.elementType) for item in cast(Sequence[object], value)) + "]"
    if isinstance(kind, T.MapType):
        entries = cast(Sequence[tuple[object, object]], value)
        return _object([(_cell(key, kind.keyType), _json(item, kind.valueType)) for key, item in entries])
    if isinstance(kind, T.StructType):
        members = zip(kind.fields, cast(Sequence[object], value), strict=True)
        return _object([(field.name, _json(item, field.dataType)) for field, item in members])
    return None


def _object(members: list[tuple[str | None, str]]) -> str:
    return "{" + ",".join(f"{json.dumps(name, ensure_ascii=False)}:{text}" for name, text in members) + "}"


def _json(value: object, kind: T.DataType) -> str:
    if value is None:
        return "null"
    if nested := _nested(value, kind):
        return nested
    is_bare = isinstance(value, int | Decimal) or (isinstance(value, float) and math.isfinite(value))
    return _scalar(value, kind) if is_bare else json.dumps(_scalar(value, kind), ensure_ascii=False)


def _scalar(value: object, kind: T.DataType) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, bytes | bytearray):
        return value.hex().upper()
    if isinstance(value, float):
        return _number(_shortest_single(value) if isinstance(kind, T.FloatType) else value)
    if isinstance(kind, T.DecimalType):
        return f"{value:.{kind.scale}f}"
    if isinstance(kind, T.TimestampType | T.TimestampNTZType):
        return re.sub(r"\.\d+$", lambda fraction: fraction[0].ljust(7, "0"), str(value))
    return str(value)


def _shortest_single(value: float) -> float:
    """A 32-bit 0.1 arrives widened, as 0.10000000149011612."""
    for digits in range(1, 10):
        candidate = float(Context(digits, ROUND_HALF_UP).create_decimal_from_float(value))
        if abs(candidate) < LARGEST_SINGLE and struct.unpack("f", struct.pack("f", candidate)) == (value,):
            return candidate
    return value


def _number(value: float) -> str:
    """As JavaScript writes it."""
    shortest = Decimal(repr(value)).normalize(Context())
    return f"{shortest:f}" if not shortest.is_finite() or -7 < shortest.adjusted() < 21 else f"{shortest:e}"
