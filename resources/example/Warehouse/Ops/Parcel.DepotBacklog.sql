/*
View ID: Parcel.DepotBacklog

Description: How many parcels each depot has still to deliver.

Lineage: $Parcel.Parcel

Primary key: DepotId
*/

select d.[DepotId], d.[Name], d.[Daily capacity], count(p.[ParcelId]) as [Waiting]
  from [Parcel].[Depot] as d
  left join [Parcel].[Parcel] as p
    on p.[DepotId] = d.[DepotId]
   and p.[Status] in ('Booked', 'In transit')
 group by d.[DepotId], d.[Name], d.[Daily capacity];
