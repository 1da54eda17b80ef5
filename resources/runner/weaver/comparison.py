"""A Test's two sides, compared as sets and by position."""

from collections.abc import Sequence

from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from selvedge_runner.frames import quoted

from .errors import ValidationError

REPORT_COLUMNS = ("_weaver_side", "_weaver_sk")
KEY_ADVICE = "Weaver then compares nothing. Choose a key that identifies each row, or remove it."


def differences(expected: object, actual: object, key: Sequence[str], labels: tuple[str, str]) -> DataFrame:
    """The rows that only one side has, each led by that side's label."""
    left, right = _require_side(expected, "expected", key), _require_side(actual, "actual", key)
    listed = f"Expected has {', '.join(left.columns)}; actual has {', '.join(right.columns)}."
    if len(left.columns) != len(right.columns):
        raise ValidationError(f"A Test's two sides need the same number of columns. {listed}")
    if left.columns != right.columns and sorted(left.columns) == sorted(right.columns):
        raise ValidationError(
            f"The two sides have the same columns in another order, and a Test compares them by position. {listed} "
            "Select them in the same order."
        )
    if key:
        _require_identifying(left, "expected", key)
        _require_identifying(right, "actual", key)
    right = right.toDF(*left.columns)
    # Weaver selects these again by name, so a repeated name fails there too.
    columns = [F.col(quoted(name)) for name in left.columns]
    missing, unexpected = (
        rows.select(F.lit(label).alias(REPORT_COLUMNS[0]), *columns)
        for label, rows in zip(labels, (left.subtract(right), right.subtract(left)), strict=True)
    )
    return missing.union(unexpected)


def _require_side(frame: object, side: str, key: Sequence[str]) -> DataFrame:
    if not isinstance(frame, DataFrame):
        raise ValidationError(f"{side}() returned {type(frame).__name__}. Return a Spark DataFrame.")
    for name in frame.columns:
        if name in REPORT_COLUMNS:
            raise ValidationError(f"Weaver keeps the name {name} for its report of the differences. Rename the column.")
        if "`" in name:
            raise ValidationError(f"Weaver cannot compare {name}, as the name holds a backtick. Rename the column.")
    for name in key:
        if name not in frame.columns:
            returned = ", ".join(frame.columns)
            raise ValidationError(f"Primary key names {name}, which the {side} side lacks. It returns {returned}.")
    return frame


def _require_identifying(frame: DataFrame, side: str, key: Sequence[str]) -> None:
    subject = f"The Primary key ({', '.join(key)})"
    keys = frame.select(*(F.col(quoted(name)).alias(f"k{position}") for position, name in enumerate(key)))
    blank = " or ".join(f"coalesce(trim(string({name})), '') = ''" for name in keys.columns)
    counted = keys.groupBy(*keys.columns).count().withColumn("blank", F.expr(blank))
    for fault in counted.where("blank or count > 1").orderBy(F.desc("blank")).take(1):
        if fault["blank"]:
            raise ValidationError(f"{subject} is NULL or blank in one of the {side} rows. {KEY_ADVICE}")
        values = ", ".join(str(value)[:80] for value in fault[: len(key)])
        raise ValidationError(f"{subject} is repeated in the {side} rows: {values}. {KEY_ADVICE}")
