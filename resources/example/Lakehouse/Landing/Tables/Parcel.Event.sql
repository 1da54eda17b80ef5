/*
Table ID: Parcel.Event

Description: The steps of each parcel's journey, without the scanners' self-tests.

Lineage: $Parcel.Scan

Dependencies:
  - Parcel.Scan

Primary key: event_id
*/

select scan_id as event_id,
       parcel_id,
       depot_id,
       case scan_code
           when 'COL' then 'Collected'
           when 'SRT' then 'Sorted'
           when 'OUT' then 'Out for delivery'
           when 'DLV' then 'Delivered'
       end as event_type,
       scanned_at as occurred_at
  from Parcel.Scan
 where scan_code <> 'TST';
