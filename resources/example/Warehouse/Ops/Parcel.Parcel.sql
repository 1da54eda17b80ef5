/*
Table ID: Parcel.Parcel

Description: One row for each parcel, with where it is going and how far it has got.

Lineage: $Source.Booking

Primary key: ParcelId

Foreign keys:
  - DepotId: Parcel.Depot[DepotId]

Schema:
  ParcelId: varchar(10)
  Tracking number: varchar(20)
  Sender: varchar(100)
  Service: varchar(20)
  Status: varchar(20)
  Destination: varchar(100)
  Recipient postcode: varchar(10)
  DepotId: int
  Weight kg: decimal(7,2)
  Booked at: datetime2(6)
  Delivered at: datetime2(6)

Column notes:
  Tracking number: Printed on the label. No two parcels should share one.
  Service: Standard, Express or Economy.
  Destination: The town that the parcel is going to.
  DepotId: The depot that makes the delivery.
  Weight kg: $Lakehouse/Landing/Tables/Parcel.Booking[weight_kg]
  Delivered at: NULL until the parcel is delivered.
*/

select [parcel_id] as [ParcelId],
       [tracking_number] as [Tracking number],
       [sender] as [Sender],
       [service] as [Service],
       [status] as [Status],
       [destination] as [Destination],
       [recipient_postcode] as [Recipient postcode],
       [depot_id] as [DepotId],
       [weight_kg] as [Weight kg],
       [booked_at] as [Booked at],
       [delivered_at] as [Delivered at]
  from [Source].[Booking];
