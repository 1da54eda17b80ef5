/*
Table ID: Sensor.Reading

Description: The hourly reading of each sensor in the depots' cold stores.

Lineage: The telemetry warehouse, which is outside this project.

Primary key: SensorId, Read at

Schema:
  SensorId: varchar(20)
  Read at: datetime2(0)
  Celsius: decimal(4,1)
  Status: varchar(10)

Column notes:
  Status: OK, Fault, or Cleared once an engineer has seen to the fault.
*/

select [sensor_id] as [SensorId],
       [read_at] as [Read at],
       [celsius] as [Celsius],
       [status] as [Status]
  from [Telemetry].[dbo].[ColdStore];
