"""One Spark for the life of the process, and a clean session on it for each job."""

from contextlib import suppress
from pathlib import Path

from pyspark.sql import SparkSession

from .frames import quoted

SETTINGS = {
    "spark.sql.ansi.enabled": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.memory": "2g",
    "spark.driver.extraJavaOptions": "-Duser.timezone=UTC -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
    "spark.default.parallelism": "1",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.catalogImplementation": "in-memory",
    # With it, each session gets a class loader of its own, and compiles every query afresh.
    "spark.sql.artifact.isolation.enabled": "false",
}


def start_spark(home: Path) -> SparkSession:
    """Starts Spark with all its files under `home`, or gives the one that is running."""
    places = {"spark.sql.warehouse.dir": str(home / "warehouse"), "spark.local.dir": str(home / "spark")}
    return SparkSession.builder.master("local[2]").appName("Selvedge").config(map={**SETTINGS, **places}).getOrCreate()


def warm_up(base: SparkSession, home: Path) -> None:
    """Loads the classes that every job needs, so that the first one's time limit does not pay for that."""
    spark = fresh_session(base)
    folder = str(home / "warm-up")
    # A fault here will be met again by the first job, which can explain it.
    with suppress(Exception):
        spark.sql("select id from range(2) group by id").write.parquet(folder)
        spark.read.schema("id bigint").parquet(folder).collect()


def fresh_session(base: SparkSession) -> SparkSession:
    """A session with nothing of an earlier job's, which is also the one that `getOrCreate` gives."""
    spark = base.newSession()
    SparkSession._instantiatedSession = SparkSession._activeSession = spark
    spark._jsparkSession.setActiveSession(spark._jsparkSession)
    shared = spark._jsparkSession.sharedState()
    shared.cacheManager().clearCache()
    shared.globalTempViewManager().clear()
    for (database,) in spark.sql("show databases").collect():
        if database != "default":
            spark.sql(f"drop database {quoted(database.strip('`'))} cascade")
    for table in spark.sql("show tables in default").collect():
        shared.externalCatalog().dropTable("default", table.tableName, True, True)
    return spark
