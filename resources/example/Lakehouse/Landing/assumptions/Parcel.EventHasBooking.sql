/*
Assumption ID: Parcel.EventHasBooking

Description: Every event belongs to a parcel that was booked.
*/

select e.event_id, e.parcel_id, e.event_type, e.occurred_at
  from Parcel.Event as e
 where not exists (select 1
                     from Parcel.Booking as b
                    where b.parcel_id = e.parcel_id);
