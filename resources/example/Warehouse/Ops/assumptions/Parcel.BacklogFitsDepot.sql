/*
Assumption ID: Parcel.BacklogFitsDepot

Description: No depot has more parcels waiting than it can sort in a day.
*/

select [DepotId], [Name], [Waiting], [Daily capacity]
  from [Parcel].[DepotBacklog]
 where [Waiting] > [Daily capacity];
