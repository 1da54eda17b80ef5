/*
Table ID: Parcel.Event

Description: One row for each step of a parcel's journey.

Lineage: $Source.Event

Primary key: EventId

Foreign keys:
  - ParcelId: Parcel.Parcel[ParcelId]
  - DepotId: Parcel.Depot[DepotId]
*/

select [event_id] as [EventId],
       [parcel_id] as [ParcelId],
       [depot_id] as [DepotId],
       [event_type] as [Event type],
       [occurred_at] as [Occurred at]
  from [Source].[Event];
