/*
Assumption ID: Parcel.UniqueId

Description: No two parcels have the same ID.
*/

select [ParcelId], count(*) as [Occurrences]
  from [Parcel].[Parcel]
 group by [ParcelId]
having count(*) > 1;
