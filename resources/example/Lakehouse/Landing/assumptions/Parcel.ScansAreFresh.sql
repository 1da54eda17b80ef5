/*
Assumption ID: Parcel.ScansAreFresh

Description: The newest scan is less than a day old.

Notes: An empty table has no newest scan, so that counts as stale too.
*/

select max(scanned_at) as newest_scan
  from Parcel.Scan
having max(scanned_at) is null
    or max(scanned_at) < current_timestamp() - interval 1 day;
