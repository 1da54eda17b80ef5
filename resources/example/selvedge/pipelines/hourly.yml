# A scheduler runs this every hour: selvedge pipeline run hourly
steps:
  readings:
    load: Warehouse/Ops/Sensor.Reading
    gates:
      # Somebody must look at an old fault before the report goes out.
      - assumption: Warehouse/Ops/Sensor.NoStaleFaults
        timing: after
        policy: pause
  report:
    export: { from: Warehouse/Ops/Sensor.Reading, to: out/readings.csv }
edges:
  # An hour with no readings needs no report.
  - { from: readings, to: report, when: rows > 0 }
