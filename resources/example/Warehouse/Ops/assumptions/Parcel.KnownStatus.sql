/*
Assumption ID: Parcel.KnownStatus

Description: A parcel is booked, in transit, delivered or returned.
*/

select [ParcelId], [Status]
  from [Parcel].[Parcel]
 where [Status] not in ('Booked', 'In transit', 'Delivered', 'Returned')
    or [Status] is null;
