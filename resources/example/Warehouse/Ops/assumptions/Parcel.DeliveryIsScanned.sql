/*
Assumption ID: Parcel.DeliveryIsScanned

Description: Every delivered parcel was scanned at the door.

Notes: Without that scan there is no proof of delivery, and a claim cannot be contested.
*/

select p.[ParcelId], p.[Destination], p.[Delivered at]
  from [Parcel].[Parcel] as p
 where p.[Status] = 'Delivered'
   and not exists (select 1
                     from [Parcel].[Event] as e
                    where e.[ParcelId] = p.[ParcelId]
                      and e.[Event type] = 'Delivered');
