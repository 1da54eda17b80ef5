/*
Table ID: Parcel.Depot

Description: $Source.Depot

Lineage: The depot list in the Landing lakehouse.

Primary key: DepotId

Unique keys:
  - Name

Not null:
  - Name

Schema:
  DepotId: int
  Name: varchar(100)
  Region: varchar(50)
  Daily capacity: int
  Opened on: date

Column notes:
  Daily capacity: The most parcels that the depot can sort in a day.
*/

select [depot_id] as [DepotId],
       [depot_name] as [Name],
       [region] as [Region],
       [daily_capacity] as [Daily capacity],
       [opened_on] as [Opened on]
  from [Source].[Depot];
