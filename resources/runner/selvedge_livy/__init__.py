"""What Selvedge runs in a Livy session on Fabric. It must work on Spark 3.5 as well as 4."""
