"""Runs a project's Python and Spark SQL on one warm local Spark, a job at a time."""
