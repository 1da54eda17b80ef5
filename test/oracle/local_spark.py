"""The local Spark of every test script: on loopback, in UTC, and with ANSI mode off, as on Fabric."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pyspark.sql import SparkSession

SETTINGS = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.ansi.enabled": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.shuffle.partitions": "1",
}

# These suit many small queries, and change no answer. A benchmark leaves them out.
QUICK = {
    "spark.driver.extraJavaOptions": "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.shuffle.compress": "false",
    "spark.broadcast.compress": "false",
}


@contextmanager
def local_spark(more_settings: Mapping[str, str] | None = None) -> Iterator[SparkSession]:
    """A session whose tables are deleted when it ends."""
    with tempfile.TemporaryDirectory() as warehouse:
        settings = {**SETTINGS, **(more_settings or {}), "spark.sql.warehouse.dir": warehouse}
        spark = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
        try:
            yield spark
        finally:
            spark.stop()
