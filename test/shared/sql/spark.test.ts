import { testRules } from "./rules.ts";

// Recorded from Apache Spark 4.1.2 with ANSI off, in UTC. Spark itself refuses the lines marked unsupported.
testRules(
  "spark",
  String.raw`
# literals and operators
1 + 2 * 3, 7 / 2, 7 div 2, -7 % 3, 1 / 0, 1 % 0 ==> 7,3.5,3,-1,NULL,NULL
2147483647 + 1, -2147483648, 9223372036854775807 + 1, 127Y + 1Y, - (-2147483648) ==> -2147483648,-2147483648,-9223372036854775808,-128,-2147483648
1.5 + 1, 1.50 * 2.5, 1.0 / 3, 2.00 / 3.0, 5.5 % 2, 0.05 + 0.05, 1.5 / 0 ==> 2.5,3.750,0.333333,0.666667,1.5,0.10,NULL
cast(1 as decimal(38,18)) / cast(3 as decimal(38,18)), cast(1.5 as decimal(38,10)) * cast(2.25 as decimal(38,10)), cast(1.5 as decimal(38,2)) + 0.005 ==> 0.333333,3.375000,1.505
'1' + 2, '1.5' * 2.0, null + 1, 1 || 2, 1e1 + 1, 6 & 3, 6 | 3, 6 ^ 3 ==> 3,3,NULL,12,11,2,7,5
'a' 'b', "c""d", 'e\'f', '\u00e9', r'\d' ==> ab,c"d,e'f,é,\d
1 = '1.7', 1.5 = '1.5', '10' > 9, '10' > '9', 1 in ('1.0'), true = 1, true = 'yes', 2 = true ==> true,true,true,false,false,true,true,false
null <=> null, 1 is distinct from null, null is true, false is not true, 1 in (2, null), 2 between 1 and null ==> true,true,false,true,NULL,NULL
date '2024-01-31' + 1, date '2024-01-31' + interval 1 month, date '2024-01-31' - interval '2' hours, timestamp '2024-01-31 10:00:00' + interval '1 week', date '2024-01-31' + interval 1 day ==> 2024-02-01,2024-02-29,2024-01-30 22:00:00,2024-02-07 10:00:00,2024-02-01
date '2024-01-31' = '2024-01-31 10:00', date '2024-01-31' in ('2024-1-31'), timestamp '2024-01-31 00:00:00' = date '2024-01-31' ==> true,false,true
'a%' like 'a!%' escape '!', 'A' like 'a', 'a\nb' like 'a_b', 'ab' like concat('a', '%'), 'a.' like concat('_', '.'), 'É' ilike 'é' ==> true,false,true,true,true,true
'ab\n' rlike '^ab$', 'a\rb' rlike 'a.b', 'a b' rlike '^\\S\\s[\\w-]{1,2}$' ==> true,false,true
'a' like 'a\\b' ==> error
true + 1 ==> error
date '2024-01-01' > 1 ==> error
# casts
cast(' 12 ' as int), cast('1.9' as int), cast('-.5' as int), cast('.' as int), cast('+' as int), cast('1e2' as int), cast('300' as tinyint), try_cast('1.0' as int) ==> 12,1,0,0,NULL,NULL,NULL,NULL
cast('1.005' as decimal(5,2)), cast('5e-3' as decimal(5,2)), cast('1e3' as decimal(4,2)), cast('1_0' as decimal(5,2)), cast('.5' as decimal(2,1)), cast('1.e1' as decimal(5,1)), cast('5e-9' as decimal(5,2)), cast('1.25e1' as decimal(5,0)) ==> 1.01,0.01,NULL,NULL,0.5,10.0,0.00,13
cast('1.5d' as double), cast('inf' as double) > 0, cast('x' as double), cast('Y' as boolean), cast('2' as boolean) ==> 1.5,true,NULL,true,NULL
cast(3000000000 as int), try_cast(3000000000 as int), cast(1e20 as int), cast(-1.9 as int), cast(300 as tinyint), cast(3000000000.5 as int), cast(1.005d as decimal(5,2)), cast(6e-7 as decimal(9,2)) ==> -1294967296,NULL,2147483647,-1,44,-1294967296,1.01,0.00
cast(0.5 as string), cast(-0.05 as string), cast(1.0d as string), cast(true as string), cast(timestamp '2024-01-01 00:00:00.120' as string), cast('abcdef' as varchar(2)), cast(0.1f as string) ==> 0.5,-0.05,1.0,true,2024-01-01 00:00:00.12,abcdef,0.1
cast('2024' as date), cast('2024-1-2 junk' as date), cast('2024-02-30' as date), cast('2024-01-02T03:04' as timestamp), cast('2024-01-02 03:04:05Z' as timestamp), cast('02/01/2024' as date) ==> 2024-01-01,2024-01-02,NULL,2024-01-02 03:04:00,2024-01-02 03:04:05,NULL
cast(true as int), cast(2 as boolean), int('7'), string(1.50), date('2024-01-02'), bigint(timestamp '1969-12-31 23:59:59.5'), double(1), boolean(0), timestamp('2024-01-02') ==> 1,true,7,1.50,2024-01-02,-1,1,false,2024-01-02 00:00:00
# conditional functions
coalesce(null, 1, 2.5), coalesce(1, 'a'), nvl(null, 2), ifnull(1, 2L), nvl2(null, 1, 2), nullif(1, 1), nullif('1', 2), if(null, 1, 2) ==> 1.0,1,2,1,2,NULL,1,2
case 2 when 1 then 'a' when 2 then 'b' end, case when false then 1 else 2.50 end, case when false then 1 end ==> b,2.50,NULL
greatest(1, null, 2.5), least('b', 'a'), isnull(1), isnotnull(1) ==> 2.5,a,false,true
greatest(1, 'a') ==> error
# string functions
length('é '), octet_length('é'), upper('straße'), lower('ÉA'), trim(' a '), ltrim(' a '), rtrim(' a ') ==> 2,2,STRASSE,éa,a,a , a
substring('abcde', 0, 2), substring('abcde', -2), substring('abcde', -7, 3), substring('abcde', 2, -1), substr('abcde', 9), substring('abc', null), substring('abc', 1, null) ==> ab,de,a,,,NULL,NULL
left('abc', 2), left('abc', -1), right('abc', 5), right('abc', 0), lpad('7', 3, '0'), rpad('abc', 2), lpad('a', 3, ''), lpad('a', -1), repeat('ab', 2), repeat('a', -1), left('a', null) ==> ab,,abc,,007,ab,a,,abab,,NULL
replace('aba', 'a'), replace('ab', '', 'x'), translate('abc', 'aba', 'x'), instr('abc', 'c'), instr('abc', ''), locate('z', 'abc'), contains('abc', 'b'), startswith('abc', 'b'), endswith('abc', 'c') ==> b,ab,xc,3,1,0,true,false,true
concat('a', 1), concat_ws('-', 'a', null, 1), concat_ws(null, 'a'), concat_ws('-', null), split_part('a,b', ',', -1), split_part('a,b', ',', 3), split_part(null, ',', 1), md5('a') ==> a1,a-1,NULL,,b,,NULL,0cc175b9c0f1b6a831c399e269772661
regexp_replace('a1b22', '(\\d+)', '<$1>'), regexp_replace('aaa', '^a', ''), regexp_like('a', 'b|a') ==> a<1>b<22>,aa,true
substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -1), substring_index('a', '.', 0), regexp_extract('ab12', '([a-z]+)(\\d+)', 2), regexp_extract('a', '(b)'), sha2('a', 256) ==> a.b,c,,12,,ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
# numeric functions
abs(-1.50), round(2.5), round(-2.55, 1), round(1.005d, 2), round(1250, -2), round(125.5, -1), round(1.5, 3), floor(-1.5), ceil(1.2d), floor(1) ==> 1.50,3,-2.6,1.01,1300,130,1.5,-2,2,1
sign(-2), sqrt(4), pow(2, 3), exp(0), ln(0), log10(100), isnan(null), mod(-7, 2), try_divide(1, 0), pmod(-7, 3), pmod(7, -3), pmod(-7, -3) ==> -1,2,8,1,NULL,2,false,-1,NULL,2,1,-1
# date functions
year('2024-03-10'), quarter('2024-03-10'), month('2024-03-10'), day('2024-03-10'), dayofweek('2024-03-10'), weekday('2024-03-10'), dayofyear('2024-03-10'), weekofyear('2021-01-03') ==> 2024,1,3,10,1,6,70,53
hour('2024-03-10 01:02:03.9'), minute('2024-03-10 01:02:03.9'), second('2024-03-10 01:02:03.9'), extract(year from date '2024-03-10'), date_part('doy', date '2024-03-10') ==> 1,2,3,2024,70
last_day('2024-02-01'), add_months('2024-01-31', 1), date_add('2024-01-31', 1), date_sub('2024-01-01', 1), datediff('2024-03-01', '2024-02-01'), make_date(2024, 2, 30), make_date(2024, 2, 29) ==> 2024-02-29,2024-02-29,2024-02-01,2023-12-31,29,NULL,2024-02-29
dateadd(day, 1, date '2024-01-31'), timestampadd(month, 1, timestamp '2024-01-31 01:00:00'), datediff(day, timestamp '2024-01-01 23:00:00', timestamp '2024-01-02 01:00:00'), timestampdiff(minute, '2024-01-01 00:01:59', '2024-01-01') ==> 2024-02-01 00:00:00,2024-02-29 01:00:00,0,-1
trunc('2024-03-10', 'week'), date_trunc('HOUR', '2024-03-10 01:02:03'), to_date('2024-03-10 01:00'), to_timestamp('2024-03-10'), date_format('2024-03-10 13:02:03', 'EEE d MMM yy, hh:mm a'), unix_timestamp(date '1970-01-02') ==> 2024-03-04,2024-03-10 01:00:00,2024-03-10,2024-03-10 00:00:00,Sun 10 Mar 24, 01:02 PM,86400
# aggregates and windows
select sum(Quantity), avg(Quantity), sum(Price), avg(Price), avg(WeightKg * Price), min(Status), max(ShipDate), count(distinct DepotId), sum(distinct Boxes), sum(QtyText) from Parcel.Parcel ==> 181,9.526315789473685,1311.66,69.034737,5456.020685789,Cancelled,2024-12-30,7,20,3000000260.7
select count(*), sum(Quantity), count_if(IsFragile), bool_or(IsFragile), avg(Price) from Parcel.Parcel where false ==> 0,NULL,0,NULL,NULL
select count(*) filter (where IsFragile), bool_and(IsFragile), min_by(ParcelId, Price), max_by(Status, Quantity), round(stddev(Quantity), 6), round(stddev_pop(Quantity), 6), round(variance(Quantity), 6), round(var_pop(Quantity), 6) from Parcel.Parcel ==> 6,false,6,InTransit,22.483002,21.883347,505.48538,478.880886
select DepotId, rank() over (order by ParentDepotId), dense_rank() over (order by ParentDepotId desc), ntile(2) over (order by DepotId), sum(Capacity) over (order by ParentDepotId), lead(Capacity, 2, -1) over (order by DepotId) from Parcel.Depot order by 1 ==> 1,1,6,1,10,0; 2,2,5,1,35,NULL; 3,2,5,1,35,16; 4,5,3,1,135,-5; 5,7,1,2,146,100; 6,6,2,2,130,-1; 7,4,4,2,135,-1
select avg(Capacity) over (order by DepotId rows between 1 preceding and 1 following), last_value(Capacity) ignore nulls over (order by DepotId), first_value(Code) over (partition by ParentDepotId order by DepotId), round(percent_rank() over (order by Capacity), 2) from Parcel.Depot order by DepotId ==> 17.5,10,LON,0.5; 11.666666666666666,25,ZRH,0.83; 12.5,0,ZRH,0.33; 8,0,PAR,0; 5.5,16,LON ,0.67; 37,-5,OSL,0.17; 47.5,100,BER,1
select ParentDepotId, sum(count(*)) over (order by ParentDepotId) from Parcel.Depot group by 1 order by 1 ==> NULL,1; 1,3; 2,4; 3,5; 6,6; 42,7
select row_number() over () from Parcel.Depot ==> error
select 1 from Parcel.Depot where row_number() over (order by DepotId) = 1 ==> error
select 1 from Parcel.Depot where count(*) > 1 ==> error
select sum(count(*)) from Parcel.Depot ==> error
select count(distinct Code) over () from Parcel.Depot ==> error
# grouping
select Code, count(*) from Parcel.Depot group by Country ==> error
select Code from Parcel.Depot having count(*) > 1 ==> error
select UPPER(code) c, count(*) from Parcel.Depot d group by upper(d.Code) having upper(Code) like 'P%' ==> PAR,2
select DepotId % 2 as odd, count(*) n from Parcel.Depot group by odd order by n desc, max(Code) ==> 1,4; 0,3
select DepotId % 2 + 1 from Parcel.Depot group by DepotId % 2 order by 1 ==> 1; 2
select ParentDepotId, sum(Capacity) as Capacity from Parcel.Depot group by 1 having Capacity > 20 and sum(Capacity) > 20 order by 1 ==> 1,25; 2,100
select -ParentDepotId as ParentDepotId from Parcel.Depot group by ParentDepotId having ParentDepotId > 5 order by 1 ==> -42; -6
select 'x', count(*) from Parcel.Depot where false group by all ==>
select 'x' as k, count(*) from Parcel.Depot where false group by k ==>
select DepotId + count(*) from Parcel.Depot group by all ==> error
select ParentDepotId, (select count(*) from Parcel.Parcel p where p.DepotId = d.ParentDepotId) from Parcel.Depot d group by ParentDepotId order by 1 ==> unsupported
# queries
select DepotId + 1 as a, a * 2 as b from Parcel.Depot order by -DepotId limit 2 ==> 8,16; 7,14
select Capacity from Parcel.Depot order by Capacity desc nulls first limit 2 offset 1 ==> 100; 25
select -DepotId as DepotId from Parcel.Depot order by DepotId + 0 limit 1 ==> -7
select distinct ParentDepotId from Parcel.Depot order by ParentDepotId desc ==> 42; 6; 3; 2; 1; NULL
select * from values (1, 'a'), (2.5, null) as t(x, y) order by z ==> error
select * from values (1, 'a'), (2.5, null) order by col1 ==> 1.0,a; 2.5,NULL
select * except (b) from (select 1 a, 2 b, 3 c) ==> 1,3
select * from (values (1, 'l'), (2, 'l')) a(k, x) full join (values (2, 'r'), (3, 'r')) b(k, y) using (k) order by k ==> 1,l,NULL; 2,l,r; 3,NULL,r
select k, a.k, b.k from (values (1), (2)) a(k) right join (values (2), (3)) b(k) using (k) order by 1 ==> 2,2,2; 3,NULL,3
select DepotId from Parcel.Depot d left anti join Parcel.Parcel p using (DepotId) ==> 7
select count(*) from values (1), (2) a(x), values (1) b(y) right join values (5) c(z) on x = z ==> 1
select DepotId from Parcel.Depot d join Parcel.Parcel p on true ==> error
select d.DepotId, n from Parcel.Depot d, lateral (select count(*) n from Parcel.Parcel p where p.DepotId = d.DepotId) where n < 2 order by 1 ==> 6,1; 7,0
select 1 union select 'a' union all select 'a' order by 1 ==> 1; a; a
select * from values 1, 1, 2 except all select 1 order by 1 ==> 1; 2
select 1 union select 2 intersect select 3 ==> 1
select 1, 2 union select 1 ==> error
with a(x) as (select 1), b as (select x + 1 y from A) select * from a, b, a c ==> 1,2,1
select (select DepotId from Parcel.Depot) ==> error
select parcel.depot.code, DEPOT.NAME from PARCEL.depot where depotid = 1 ==> LON,London
select count(*) from Parcel.Parcel where QtyText in (select Quantity from Parcel.Parcel) ==> 7
select count(*) from Parcel.Depot d where exists (select 1 from Parcel.Parcel d where d.Capacity > 10) ==> 3
select 1 as ${"`"}a b${"`"}, 2 as order, 3 limit 1 ==> 1,2,3
select count(*) from Parcel.Depot limit 0 ==>
# patterns
to_date('31/01/2024', 'dd/MM/yyyy'), to_date('1/1/2024', 'dd/MM/yyyy'), to_date('20240230', 'yyyyMMdd'), to_date(' 2024-01-01', 'yyyy-MM-dd'), to_timestamp('2024-01-31 23:59:60', 'yyyy-MM-dd HH:mm:ss'), to_timestamp('20240131 0102', 'yyyyMMdd HHmm') ==> 2024-01-31,NULL,NULL,NULL,NULL,2024-01-31 01:02:00
# names and correlation
select Code from (select cast(Code as string) from Parcel.Depot) order by 1 limit 1 ==> BER
select -DepotId as DepotId, DepotId + 0 as y from Parcel.Depot d order by d.DepotId + 0 limit 1 ==> -1,1
select -x as x, y from (select DepotId x, DepotId + 0 y from Parcel.Depot) order by x + 0 limit 1 ==> -7,7
select count(*) from Parcel.Depot d where exists (select d.Code from Parcel.Parcel p where p.DepotId = d.DepotId) ==> 6
select count(*) from Parcel.Depot d where DepotId in (select d.DepotId from Parcel.Parcel p) ==> 7
select count(*) from Parcel.Depot d where exists (select 1 from Parcel.Parcel p where p.DepotId = d.DepotId union select 1 from Parcel.Event e where e.DepotId = d.DepotId) ==> 6
select (select max(p.Price) + d.DepotId from Parcel.Parcel p) from Parcel.Depot d order by 1 limit 1 ==> unsupported
select (select p.ParcelId from Parcel.Parcel p where p.DepotId = d.DepotId order by p.Price desc limit 1) from Parcel.Depot d order by DepotId ==> 17; 3; 15; 9; 11; 18; NULL
select (select count(*) from Parcel.Parcel p where p.DepotId < d.DepotId) from Parcel.Depot d order by DepotId ==> 0; 4; 8; 12; 14; 16; 17
select DepotId from Parcel.Depot d order by (select count(*) from Parcel.Parcel p where p.DepotId = d.DepotId), 1 limit 1 ==> error
select count(*) from Parcel.Parcel where (DepotId = 1 or DepotId not in (select ParentDepotId from Parcel.Depot)) ==> 4
select DepotId + Boxes from Parcel.Parcel group by Boxes + DepotId order by 1 desc limit 1 ==> 103
select avg(Price) from Parcel.Parcel group by DepotId order by 1 ==> 3.000000; 9.670000; 12.435000; 13.512500; 20.000000; 22.995000; 100.000000; 254.885000
select Price / Quantity, WeightKg * Price / 3, round(Price / 7, 1) from Parcel.Parcel where ParcelId in (3, 6, 18) order by ParcelId ==> 3.9980000000000,26.6466700,2.9; 0.7857142857143,2.7500000,-0.8; -20.0000000000000,13.3333333,2.9
# over the awkward sample
select sum(cast(QtyText as int)), sum(cast(QtyText as decimal(12,1))), count(cast(DateText as date)), count(cast(DateText as timestamp)), sum(length(concat(VolumeL))) from Parcel.Parcel ==> 160,3000000260.7,11,11,65
select sum(Price % Boxes), sum(Price * VolumeL) > 0, sum(Quantity div Boxes), sum(WeightKg / Price), max(Price - WeightKg), sum(-Price) from Parcel.Parcel ==> 12.67,true,38,6.30766963693115,899.991,-1311.66
select count_if(Price in (10, '2.5')), count_if(ShipDate between '2024-01-01' and '2024-06'), count_if(VolumeL = WeightKg), count_if(Destination < 'Z'), count_if(DateText > ShipDate), count_if(IsFragile = 1) from Parcel.Parcel ==> 0,8,2,15,0,6
select 100.0 * count_if(Status is null) / count(*), round(100 * avg(case when IsFragile then 1 else 0 end), 2), sum(Price) / sum(WeightKg), avg(Price) * 1.1 from Parcel.Parcel ==> 5.00000000000000,30,6.81127058970151424,75.9382107
select max(coalesce(ShipDate, '1900-01-01')), max(coalesce(Price, 0)), max(nvl(DeliveredAt, ShipDate)), min(if(IsFragile, Price, VolumeL)) from Parcel.Parcel ==> 2024-12-30,999.99,2024-12-30 00:00:00,-2.5
select count(*) from Parcel.Parcel where Email not like '%_@_%._%' or trim(Destination) = '' or Status in ('Lost', null) ==> 7
select max(cast(Quantity as float) * 2), max(cast(Price as float) + 1.5) > 0, max(Quantity + 1L), max(cast(Quantity as smallint) * 2Y) from Parcel.Parcel ==> 200,true,101,200
select count(*) from (select distinct VolumeL * 0 from Parcel.Parcel) ==> 2
select DepotId, count(*) from Parcel.Parcel group by DepotId order by count(*) desc, DepotId limit 2 ==> 1,4; 2,4
select count(*) from Parcel.Parcel p full join Parcel.Depot d on p.DepotId = d.DepotId and p.Price > d.Capacity ==> 23
select count(*) from (select DepotId from Parcel.Parcel intersect all select DepotId from Parcel.Event) ==> 18
select Status, count(*) c from Parcel.Parcel group by Status having c > 2 and max(Price) > 50 order by Status ==> InTransit,3
select lag(Price, 1, 0) over (order by ParcelId), lag(ParcelId, -1) over (order by ParcelId) from Parcel.Parcel order by ParcelId limit 2 ==> 0.00,2; 10.00,3
cast(0.00000001 as string), cast(0.00000000 as string), concat(cast(0 as decimal(18,10))), cast(1e7 as int), cast(-0.0d as string), 1.10 = 1.1, -5 div 2, 5.5d % 0 ==> 1E-8,0E-8,0E-10,10000000,-0.0,true,-2,NULL
cast('1 2' as int), cast('٣' as int), cast('0x10' as int), cast('1,000' as double), cast('--1' as int), cast('2024-01-01 25:00:00' as date), cast('2024-01-01x' as date), cast('24-01-01' as date), cast('2024-01-01T' as date) ==> NULL,NULL,NULL,NULL,NULL,2024-01-01,NULL,NULL,2024-01-01
substring_index('', '.', 1), substring_index(null, '.', 1), substring_index('a.', '.', -1), lpad('abc', 2, 'x'), lpad(null, 2), rpad('a', 4, 'xy'), split_part('', ',', 1), lpad('a', null), replace('a', 'a', null), left('é́x', 1), translate('a', 'a', null), regexp_extract(null, '(a)') ==> ,NULL,,ab,NULL,axyx,,NULL,NULL,é,NULL,NULL
# arguments of an unusual type
2Y is false, 0 is false, 'true' is true, null is not true ==> false,true,true,true
mask(1) ==> error: needs a string
str_to_map(1) ==> error: needs a string
sum(timestamp '2024-02-29 00:00:00') ==> unsupported: timestamp
count(1) filter (where null) ==> error: condition
`,
);
