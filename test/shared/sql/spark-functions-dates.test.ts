import { testRules } from "./rules.ts";

// Recorded from Apache Spark 4.1.2 with ANSI off, in UTC. The lines marked unsupported are our own refusals.
testRules(
  "spark",
  String.raw`
# reading dates
select to_date(x, 'd/M/yyyy'), to_date(x, 'dd/MM/yy'), to_date(x, 'dd MMM yyyy'), try_to_date(x, 'MMMM d, yyyy'), to_date(x, 'yyyyDDD'), to_date(x, 'MM/dd') from values ('29/2/2024'), ('29/02/2023'), ('001/02/2024'), ('01/02/99'), ('05 jAN 2024'), ('March 3, 2024'), ('2023366'), ('2024366'), ('02/29'), ('1/1/0999'), (''), (null) t(x) ==> 2024-02-29,NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL,NULL; 2024-02-01,NULL,NULL,NULL,NULL,NULL; NULL,2099-02-01,NULL,NULL,NULL,NULL; NULL,NULL,2024-01-05,NULL,NULL,NULL; NULL,NULL,NULL,2024-03-03,NULL,NULL; NULL,NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,2024-12-31,NULL; NULL,NULL,NULL,NULL,NULL,NULL; 0999-01-01,NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL,NULL
select to_timestamp(x, "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]"), to_timestamp(x, 'yyyy-MM-dd h:mm a'), to_timestamp(x, 'yyyy-MM-dd hh:mm'), unix_timestamp(x) from values ('2024-12-31T23:59:59.5-01:30'), ('2024-01-01t00:00:00Z'), ('2024-01-01T24:00:00'), ('2024-01-01T00:00:00.1234'), ('2024-01-01 12:05 am'), ('2024-01-01 12:05'), ('1969-12-31 23:59:59'), ('2024-01-01T00:00:00+0100'), ('2024-01-01') t(x) ==> 2025-01-01 01:29:59.5,NULL,NULL,NULL; 2024-01-01 00:00:00,NULL,NULL,NULL; NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL; NULL,2024-01-01 00:05:00,NULL,NULL; NULL,NULL,2024-01-01 00:05:00,NULL; NULL,NULL,NULL,-1; NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL
select to_timestamp(x, 'yyyy-MM-dd[ HH:mm:ss]'), to_date(x, "yyyy-MM-dd'T'HH:mm:ssZ") from values ('2024-12-31T23:59:59.5-01:30'), ('2024-01-01t00:00:00Z'), ('2024-01-01T24:00:00'), ('2024-01-01T00:00:00.1234'), ('2024-01-01 12:05 am'), ('2024-01-01 12:05'), ('1969-12-31 23:59:59'), ('2024-01-01T00:00:00+0100'), ('2024-01-01') t(x) ==> NULL,NULL; NULL,NULL; NULL,NULL; NULL,NULL; NULL,NULL; NULL,NULL; 1969-12-31 23:59:59,NULL; NULL,2023-12-31; 2024-01-01 00:00:00,NULL
to_date(20240229, 'yyyyMMdd'), to_date(date '2024-01-01', 'dd/MM'), to_date(20240229), to_timestamp('01.123456789', 'ss.SSSSSSSSS'), to_timestamp_ntz('2024-01-01 01', 'yyyy-MM-dd HH') ==> 2024-02-29,2024-01-01,NULL,1970-01-01 00:00:01.123456,2024-01-01 01:00:00
to_date('2024-01-01 00:00:00', 'yyyy-MM-dd'), to_date('2024-00-01', 'yyyy-MM-dd') ==> NULL,NULL
to_date('Mon', 'EEE') ==> unsupported: letters E
to_timestamp('20240101010203123', 'yyyyMMddHHmmssSSS') ==> unsupported
# writing dates
select date_format(x, 'Q QQ QQQ QQQQ G D DD DDD k K z Z X x y'), date_format(x, "h:m:s.S SSSS a 'o''clock' 100%") from values (timestamp '2024-01-07 00:02:03.45'), (timestamp '2024-12-31 12:00:00'), (null) t(x) ==> 1 01 Q1 1st quarter AD 7 07 007 24 0 UTC +0000 Z +00 2024,12:2:3.4 4500 AM o'clock 100%; 4 04 Q4 4th quarter AD 366 366 366 12 0 UTC +0000 Z +00 2024,12:0:0.0 0000 PM o'clock 100%; NULL,NULL
from_unixtime(1.9), from_unixtime(-1, 'yyyy'), from_unixtime('86400'), timestamp_seconds(1.5), timestamp_millis(-1), timestamp_micros(1L) ==> 1970-01-01 00:00:01,1969,1970-01-02 00:00:00,1970-01-01 00:00:01.5,1969-12-31 23:59:59.999,1970-01-01 00:00:00.000001
unix_timestamp(timestamp '1969-12-31 23:59:59.5'), unix_seconds(timestamp '1969-12-31 23:59:59.5'), unix_millis(timestamp '1969-12-31 23:59:59.9995') ==> 0,-1,-1
unix_date(date '2024-01-01'), date_from_unix_date(-1), dayname('2024-01-07'), monthname('2024-09-07') ==> 19723,1969-12-31,Sun,Sep
date_format(date '2024-01-01', 'YYYY-MM-dd') ==> error
date_format(date '2024-01-01', 'yyyy-MM-ddTHH') ==> error
# calculating with dates
select months_between(b, a), months_between(a, b, false), timestampdiff(month, a, b), timestampdiff(month, b, a), datediff(year, a, b), timestampdiff(quarter, a, b) from values ('2024-01-31', '2024-02-29'), ('2024-01-15 10:00:00', '2024-02-15 09:00:00'), ('2020-02-29', '2024-02-28 01:02:03.9'), ('2023-12-01 05:00:00', '2024-03-01 04:00:00'), (null, '2024-01-01') t(a, b) ==> 1,-1,0,0,0,0; 1,-1,0,0,0,0; 47.96913194,-47.96913194444444,47,-47,3,15; 3,-3,2,-2,0,0; NULL,NULL,NULL,NULL,NULL,NULL
select next_day(a, 'we'), timestampadd(year, 1, b) from values ('2024-01-31', '2024-02-29'), ('2024-01-15 10:00:00', '2024-02-15 09:00:00'), ('2020-02-29', '2024-02-28 01:02:03.9'), ('2023-12-01 05:00:00', '2024-03-01 04:00:00'), (null, '2024-01-01') t(a, b) ==> 2024-02-07,2025-02-28 00:00:00; 2024-01-17,2025-02-15 09:00:00; 2020-03-04,2025-02-28 01:02:03.9; 2023-12-06,2025-03-01 04:00:00; NULL,2025-01-01 00:00:00
extract(second from timestamp '2024-01-01 01:02:03.5'), extract(dow_iso from date '2024-01-07'), extract(yearofweek from date '2024-12-30') ==> 3.500000,7,2025
date_part('mins', '2024-01-01 01:02:03'), trunc(date '2024-01-07', 'day'), date_trunc('x', date '2024-01-07'), date_trunc('millisecond', '1969-01-01 00:00:00.1239') ==> 2,NULL,NULL,1969-01-01 00:00:00.123
next_day('2024-01-07', 'xx'), date_add('2024-01-01', '2'), date_add('2024-01-01', null), make_timestamp(2024, 12, 31, 23, 59, 60), make_timestamp(2024, 1, 1, 24, 0, 0) ==> NULL,2024-01-03,NULL,2025-01-01 00:00:00,NULL
make_timestamp(2023, 2, 29, 0, 0, 0), make_timestamp(2024, 1, 1, 1, 1, 1.5) ==> NULL,2024-01-01 01:01:01.5
make_timestamp(2024, 1, 1, 1, 1, 60.5) ==> NULL
extract(epoch from date '2024-01-01') ==> error
datediff(dd, '2024-01-01', '2024-01-02') ==> error
# time zones
select from_utc_timestamp(x, 'America/New_York'), to_utc_timestamp(x, 'America/New_York'), to_utc_timestamp(x, 'Australia/Sydney'), to_utc_timestamp(x, '+05:30') from values ('2024-11-03 01:30:00'), ('2024-03-10 02:30:00'), ('2024-03-10 07:00:00.000001'), ('2024-04-07 02:30:00'), ('9999-07-01'), (null) t(x) ==> 2024-11-02 21:30:00,2024-11-03 05:30:00,2024-11-02 14:30:00,2024-11-02 20:00:00; 2024-03-09 21:30:00,2024-03-10 07:30:00,2024-03-09 15:30:00,2024-03-09 21:00:00; 2024-03-10 03:00:00.000001,2024-03-10 11:00:00.000001,2024-03-09 20:00:00.000001,2024-03-10 01:30:00.000001; 2024-04-06 22:30:00,2024-04-07 06:30:00,2024-04-06 15:30:00,2024-04-06 21:00:00; 9999-06-30 20:00:00,9999-07-01 04:00:00,9999-06-30 14:00:00,9999-06-30 18:30:00; NULL,NULL,NULL,NULL
select from_utc_timestamp(x, 'GMT-3'), convert_timezone('Europe/London', 'Asia/Kolkata', timestamp(x)) from values ('2024-11-03 01:30:00'), ('2024-03-10 02:30:00'), ('2024-03-10 07:00:00.000001'), ('2024-04-07 02:30:00'), ('9999-07-01'), (null) t(x) ==> 2024-11-02 22:30:00,2024-11-03 07:00:00; 2024-03-09 23:30:00,2024-03-10 08:00:00; 2024-03-10 04:00:00.000001,2024-03-10 12:30:00.000001; 2024-04-06 23:30:00,2024-04-07 07:00:00; 9999-06-30 21:00:00,9999-07-01 04:30:00; NULL,NULL
from_utc_timestamp('2024-01-01', 'AUS Eastern Standard Time') ==> error
from_utc_timestamp('1900-01-01', 'Europe/Amsterdam') ==> unsupported
`,
);
