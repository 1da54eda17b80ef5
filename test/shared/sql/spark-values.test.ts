import { testRules } from "./rules.ts";

// test/oracle/spark replays these on real Spark.
testRules(
  "spark",
  String.raw`
# floats as text
string(1e7), string(123456789.125d), string(-1.5e-4), string(1e-5), string(9.99e-4), string(1e15), string(1.5e-5f), string(double('nan')), string(double('-inf')) ==> 1.0E7,1.23456789125E8,-1.5E-4,1.0E-5,9.99E-4,1.0E15,1.5E-5,NaN,-Infinity
string(1e23) ==> unsupported
cast(1e300 as float) > 0, cast(1e-5 as decimal(9,9)), cast('1e-5' as decimal(6,6)), cast(1e30 as decimal(20,0)) ==> true,0.000010000,0.000010,NULL
cast(1e23 as decimal(38,0)) ==> unsupported
string(0.00000001), try_cast(0.00000001 as string) ==> 1E-8,0.00000001
# text as a time
timestamp('2024-01-31 7'), timestamp('2024-01-31T'), timestamp('2024-01-31 10:00:00.'), timestamp('2024-01-31 10:00Z'), timestamp('2024-01-31 10:00:00.1234567891Z'), timestamp('+2024-1-2'), timestamp('2024-01-31 10:00:00 PM'), timestamp('2024-01-31 24:00:00') ==> 2024-01-31 07:00:00,NULL,2024-01-31 10:00:00,NULL,2024-01-31 10:00:00.123456,2024-01-02 00:00:00,NULL,NULL
timestamp('2024-01-31T23:30:00-02:00'), timestamp('2024-01-31 10:00:00+0530'), timestamp('2024-01-31 10:00:00 GMT+2'), timestamp('2024-01-31 10:00:00-00:30'), timestamp('2024-01-31 10:00:00.5 UTC'), cast('2024-01-31 10:00:00+01:00' as timestamp_ntz), cast('10:00' as timestamp_ntz) ==> 2024-02-01 01:30:00,2024-01-31 04:30:00,2024-01-31 08:00:00,2024-01-31 10:30:00,2024-01-31 10:00:00.5,2024-01-31 10:00:00,NULL
timestamp('2024-01-31 10:00:00 Europe/Oslo') ==> unsupported
timestamp('10:00') ==> unsupported
date '2024-1-2', timestamp '2024-01-02 03:04', timestamp '2024-01-02T03:04:05+01:00', date '0001-01-01', string(date '9999-12-31' + 1) ==> 2024-01-02,2024-01-02 03:04:00,2024-01-02 02:04:05,0001-01-01,+10000-01-01
# times as numbers
int(timestamp '2024-01-01 00:00:00.5'), int(timestamp '2044-01-01'), double(timestamp '2024-01-01 00:00:00.5'), cast(timestamp '2024-01-01 00:00:00.5' as decimal(20,3)), boolean(timestamp '1970-01-01'), int(date '2024-01-01') ==> 1704067200,NULL,1704067200.5,1704067200.500,false,NULL
timestamp(1709251199), timestamp(-1.5000007), timestamp(1.5d), timestamp(true), timestamp(double('nan')) ==> 2024-02-29 23:59:59,1969-12-31 23:59:58.5,1970-01-01 00:00:01.5,1970-01-01 00:00:00.000001,NULL
cast(1 as date) ==> error
try_cast(date '2024-01-01' as int) ==> error
# moving a time
'2024-01-01' + interval 1 day, '2024-01-01' - interval 1 hour, 'x' + interval 1 day ==> 2024-01-02 00:00:00,2023-12-31 23:00:00,NULL
'2024-01-01' + interval 1 month ==> error
date '2024-01-01' + 1L ==> error
timestamp '2024-01-01' + 1 ==> error
# integers
2147483647 + 1 + 1L, 2147483647 * 2 * 2147483647 * 3 + 1, (127Y + 1Y) + 1, 9223372036854775807 * 3 * 9223372036854775807 - 1, -2147483648 % -1, -9223372036854775808 div -1 ==> -2147483647,7,-127,2,0,-9223372036854775808
7.5 div 2, -7 div 0.4, 1.5 div 0, null div 2, null & 1 ==> 3,-17,NULL,NULL,NULL
7d div 2 ==> error
# long decimals
cast(1234.5 as decimal(38,18)) * cast(-1000.0000005 as decimal(38,18)), cast(1e15 as decimal(38,18)) / cast(7 as decimal(38,18)), cast(0.5 as decimal(38,30)) * cast(0.25 as decimal(38,30)) ==> -1234500.000617,142857142857142.857143,0.125000000000000000000
99999999999999999999999999999999999999 + 1, 99999999999999999999999999999999999999 * 2, 99999999999999999999999999999999999999 / 0.5, 99999999999999999999999999999999999999 - 1 ==> NULL,NULL,NULL,99999999999999999999999999999999999998
-cast(99999999999999999999999999999999999999 as decimal(38,0)) ==> unsupported
# NaN
double('nan') = double('nan'), double('nan') > double('inf'), greatest(double('nan'), 1d), double('nan') in (double('nan')), 0d = -0d ==> true,true,NaN,true,true
# other types
string(63832.8125f), string(cast('é' as binary)) ==> 63832.812,é
2Y / 0.5, 2S / 0.5, coalesce(cast('2024-01-01' as timestamp_ntz), timestamp '2024-01-02') ==> 4.000000,4.000000,2024-01-01 00:00:00
if(false, 1, raise_error('stop')) ==> error
`,
);
