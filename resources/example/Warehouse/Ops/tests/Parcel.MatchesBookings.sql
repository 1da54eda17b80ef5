/*
Test ID: Parcel.MatchesBookings

Description: Every booking reaches the warehouse with its status unchanged.

Primary key: ParcelId
*/

select [parcel_id] as [ParcelId], [status] as [Status]
  from [Source].[Booking];

select [ParcelId], [Status]
  from [Parcel].[Parcel];
