/*
Assumption ID: Sensor.NoStaleFaults

Description: A sensor's fault is cleared within six hours.
*/

select [SensorId], [Read at], [Celsius], [Status]
  from [Sensor].[Reading]
 where [Status] = 'Fault'
   and [Read at] < DATEADD(hour, -6, CURRENT_TIMESTAMP);
