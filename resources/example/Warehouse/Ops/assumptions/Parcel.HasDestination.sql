/*
Assumption ID: Parcel.HasDestination

Description: Every parcel has a destination.

Revision notes:
  - 2026-03-02 Count empty text as missing too.
*/

select [ParcelId], [Sender], [Destination], [Booked at]
  from [Parcel].[Parcel]
 where [Destination] is null
    or [Destination] = '';
