"""Reads the nightly CSV files."""


def read_csv(spark, folder, pattern, schema):
    """Every file in `folder` that matches `pattern`, typed by `schema`."""
    return spark.read.csv(f"{folder.spark_path()}/{pattern}", schema=schema, header=True)
