import { testRules } from "./rules.ts";

// The outcomes are model-labelled from Microsoft's documentation; no engine ran them.
testRules(
  "tsql",
  String.raw`
# arithmetic
7 / 2, -7 / 2, -7 % 2, 8 / -2 * 2, '1' + 1, '1' + '1', 6 & 3, 6 | 3, 6 ^ 3, null + 1 ==> 3,-3,-1,-2,2,11,2,7,5,NULL
1.0 / 3, 2.0 / 3, 1.50 * 2.5, 5.5 % 2, 3000000000 / 2 ==> 0.333333,0.666666,3.750,1.5,1500000000.000000
cast(0.0000009000 as decimal(30,20)) * cast(1.0000000000 as decimal(30,10)) ==> 0.0000009
cast(0.0000009000 as decimal(30,10)) * cast(1.0000000000 as decimal(30,10)) ==> 0.000001
cast(1.25 as decimal(38,2)) + 1, cast(1.25 as decimal(38,2)) + 0.005 ==> 2.25,1.26
2147483647 + 1 ==> error: overflow
1 / 0 ==> error: Divide by zero
1.5 % 0 ==> error: Divide by zero
1e0 / 0 ==> error: Divide by zero
cast(null as int) / 0, case when 1 = 0 then 1 / 0 else 1 end, coalesce(1, 1 / 0) ==> NULL,1,1
select count(*) from Parcel.Parcel where Boxes <> 0 and Quantity / Boxes > 3 ==> 2
select count(*) from Parcel.Parcel where Boxes = 0 or Quantity / Boxes > 3 ==> 4
select count(case when Boxes <> 0 and Quantity / Boxes > 3 then 1 end) from Parcel.Parcel ==> 2
select ShipDate + 1 from Parcel.Parcel ==> error: not valid
'a' - 'b' ==> error: not valid
1e308 * 10 ==> error: overflow
1e308 / 1e-10 ==> error: overflow
select sum(a) from (values (1e308), (1e308)) t(a) ==> error: overflow
select sum(a) over (order by a) * 2, avg(a) over () from (values (1e0), (2e0)) t(a) order by a ==> 2,1.5; 6,1.5
select a * 2, sum(a) + 1 from (values (1e0), (1e0)) t(a) group by a * 2 having sum(a) > 1 ==> 2,3
1e0 + 2, cast(null as float) * 2, case when 1 = 0 then 1e308 * 10 else 1 end ==> 3,NULL,1
# arguments that are not converted to text
substring(123, 1, 1) ==> error: not valid for SUBSTRING
select substring(ShipDate, 1, 4) from Parcel.Parcel ==> error: not valid for SUBSTRING
trim(123) ==> error: not valid for TRIM
charindex(1, 'a1') ==> error: not valid for CHARINDEX
left(123, 1), ltrim(123), charindex('1', 21) ==> 1,123,2
# FROM first
select 1 where exists (from Parcel.Depot) and 2 in (from (values (2)) t(a)) ==> 1
(from Parcel.Depot select count(*)) ==> 7
select 1; from Parcel.Depot select 1 a into #t ==> unsupported: INTO in a query that starts with FROM
# refused by name
parse('1' as int) ==> unsupported: PARSE is not
try_parse('1' as int using 'en-US') ==> unsupported: TRY_PARSE is not
with c as (select 1 a) delete from c ==> unsupported: WITH before DELETE
declare @x int = 1 select @x += 2 select @x ==> unsupported: SELECT @x +=
getdate() at time zone 'UTC' ==> unsupported: AT TIME ZONE
select DeliveredAt at time zone 'UTC' from Parcel.Parcel ==> unsupported: AT TIME ZONE
# conversions
cast('' as int), cast(' 12 ' as int), cast(-1.9 as int), cast(1.005 as decimal(3,2)), cast('TRUE' as bit), cast(2 as bit), cast('1e2' as float) ==> 0,12,-1,1.01,true,true,100
try_cast('1.0' as int), try_cast('' as decimal(5,2)), try_cast('1e2' as decimal(5,2)), try_cast(300 as tinyint), try_cast('2024-02-30' as date) ==> NULL,NULL,NULL,NULL,NULL
cast(123 as varchar(2)), cast(0.5 as varchar), cast('ab' as char(3)) + '|', cast('aéb' as varchar(2)), cast('aéb' as varchar(3)), cast(cast(1 as bit) as varchar) ==> *,0.5,ab |,a,aé,1
cast('20240131' as date), cast('1/2/2024' as date), convert(date, '1/2/2024', 103), cast('2024-01-31 10:00' as datetime2), cast('2024-01-31T10:00:00.5' as datetime2(0)) ==> 2024-01-31,2024-01-02,2024-02-01,2024-01-31 10:00:00,2024-01-31 10:00:01
select convert(varchar, DeliveredAt, 112), cast(DeliveredAt as varchar(30)), convert(varchar(8), DeliveredAt, 108) from Parcel.Parcel where ParcelId = 9 ==> 20240609,2024-06-09 18:45:30.500000,18:45:30
cast(1000 as decimal(4,2)) ==> error: cannot be converted
select 1 from Parcel.Parcel where QtyText = 4 ==> error: cannot be converted to int
select 1 from Parcel.Parcel where ShipDate > 20240101 ==> error: cannot convert int to date
cast('2024 2 Jan' as date) ==> unsupported: 2024 2 Jan
cast(1 as xml) ==> unsupported: xml
# trailing spaces
select count(*) from (select distinct x from (values ('a'), ('a '), ('A')) v(x)) t ==> 2
select count(*) from (select 'a' x union select 'a ') t ==> 1
select 'a ' except select 'a' ==>
select 'a ' + '' intersect select 'a' ==> a 
select count(*) over (partition by x) from (values ('a'), ('a ')) v(x) ==> 2; 2
select rank() over (order by x) from (values ('a'), ('a ')) v(x) ==> 1; 1
select 1 where 'a ' in (select 'a') and 'a ' <= 'a' and 'a' + char(9) < 'a' and 'a ' between 'a' and 'a' ==> 1
case 'a ' when 'a' then 1 end, iif('a ' like 'a', 1, 0), iif('a' like 'a ', 1, 0), iif(N'a ' like N'a', 1, 0) ==> 1,1,0,0
iif('b' like '[a-c]', 1, 0), iif('B' like '[a-c]', 1, 0), iif('%' like '[%]', 1, 0), iif('b' like '[^a]', 1, 0), iif('a.b' like 'a.' + '%', 1, 0) ==> 1,0,1,1,1
# functions
len('é '), datalength('é '), upper('ßa'), lower('A'), trim(' a '), ltrim(' a'), rtrim('a ') + '|', reverse('abc'), char(65), reverse('') ==> 1,3,ßA,a,a,a,a|,cba,A,
left('abc', 2), right('abc', 5), substring('abc', 0, 2), substring('abc', -5, 2), substring('abc', 2, 9), replace('aba', 'a', ''), replicate('a', -1), stuff('abc', 9, 1, 'x') ==> ab,abc,a,,bc,b,NULL,NULL
left('abc', -1) ==> error: negative
charindex('b', 'abcb', 3), charindex('', 'a'), charindex(null, 'a'), patindex('%[0-9]%', 'ab1'), concat(null, 1), concat_ws('-', 'a', null, 1.5) ==> 4,0,NULL,3,1,a-1.5
abs(-1.5), sign(-2), round(2.345, 2), round(1250, -2), round(2.25e0, 1), floor(-1.5), ceiling(1.2), sqrt(4), log10(100), square(3) ==> 1.5,-1,2.350,1300,2.3,-2,2,2,2,9
round(748.58, -3) ==> error: overflow
sqrt(-1) ==> error: not defined
isnull(cast(null as int), 1.9), isnull(null, 'a'), coalesce(null, 1, 2.5), nullif(1, 1), greatest(1, null, 2), least(1, 2.5) ==> 1,a,1.0,NULL,2,1.0
coalesce(null, null) ==> error: bare NULL
getdate(), sysdatetime(), current_timestamp - 1, cast(getdate() as date), dateadd(day, -7, getutcdate()) ==> 2025-06-15 12:30:45.12,2025-06-15 12:30:45.123456,2025-06-14 12:30:45.12,2025-06-15,2025-06-08 12:30:45.12
datediff(week, '2024-01-06', '2024-01-07'), datediff(month, '2024-01-31', '2024-02-01'), datediff(qq, '2024-04-01', '2024-03-31'), datediff(second, '2024-01-01 00:00:00.9', '2024-01-01 00:00:01') ==> 1,1,-1,1
datediff(ms, '2000-01-01', '2024-01-01') ==> error: overflow
datediff_big(ms, '2024-01-01', '2024-01-02'), datepart(week, '2024-01-07'), datepart(week, '2024-01-06'), datename(weekday, '2024-01-07'), datetrunc(week, cast('2024-01-09' as date)) ==> 86400000,2,1,Sunday,2024-01-07
year('2024-03-10'), month('2024-03-10'), day('2024-03-10'), datefromparts(2024, 2, 29), eomonth('2024-01-15', 1) ==> 2024,3,10,2024-02-29,2024-02-29
datefromparts(2023, 2, 29) ==> error: real date
select dateadd(hour, 1, ShipDate) from Parcel.Parcel ==> error: hour on a date
dateadd('day', 1, getdate()) ==> error: without quotes
lenn('a') ==> unsupported: Did you mean len?
# aggregates and windows
select avg(x), avg(x * 1.0), sum(x), count_big(*), stdevp(x), varp(x), var(x) from (values (1), (2)) v(x) ==> 1,1.500000,3,2,0.5,0.25,0.5
select sum(x) from (values (2147483647), (1)) v(x) ==> error: overflow
select min(Code), max(Capacity), avg(distinct ParentDepotId) from Parcel.Depot where DepotId < 3 ==> LON,25,1
select sum(x) over (order by x), lag(x, 1, 0) over (order by x), first_value(x) over (order by x desc), ntile(2) over (order by x) from (values (1), (2)) v(x) order by x ==> 1,0,2,1; 3,1,2,2
select top 1 row_number() over (order by (select null)) from Parcel.Depot ==> 1
select Code, count(*) from Parcel.Depot group by Country ==> error: Code is not in GROUP BY
select Code from Parcel.Depot group by 1 ==> error: Positions
select Code from Parcel.Depot group by Code order by Name ==> error: Name is not in GROUP BY
select sum((select 1)) from Parcel.Depot ==> error: subquery
select max(IsActive) from Parcel.Depot ==> error: bit
# queries
select depotid from Parcel.Depot ==> error: Did you mean DepotId? Names are case-sensitive
select D.Code from Parcel.Depot d ==> error: Did you mean d?
select Capacty from Parcel.Depot ==> error: Did you mean Capacity?
select a, A from (select 1 a, 2 A) t ==> 1,2
select [a]]"b] from (select 1 as [a]]"b]) t ==> 1
select 1 from Parcel.Depot join Parcel.Depot on 1 = 1 ==> error: two tables called Depot
select * from (select 1) t ==> error: has no name
select * from (select Code from Parcel.Depot order by Code) t ==> error: without TOP
select top 1 with ties ParentDepotId from Parcel.Depot where ParentDepotId > 0 order by ParentDepotId ==> 1; 1
select Capacity from Parcel.Depot order by Capacity offset 1 rows fetch next 2 rows only ==> -5; 0
select distinct Code from Parcel.Depot order by Name ==> error: SELECT DISTINCT
select DepotId as x from Parcel.Depot order by x + 1 ==> error: no column named x
select 1 = 1 ==> error: condition
select 1 limit 1 ==> error: TOP
select count(*) from Parcel.Depot d where exists (select 1 from Parcel.Parcel p where p.DepotId = d.DepotId and exists (select 1 from Parcel.Event e where e.DepotId = d.DepotId and e.ParcelId = p.ParcelId)) ==> 5
select max(v.x) from Parcel.Depot d cross apply (values (d.DepotId), (d.Capacity)) v(x) ==> 100
select count(*) from Parcel.Depot a left join (Parcel.Depot b join Parcel.Depot c on c.DepotId = b.ParentDepotId) on b.DepotId = a.DepotId where c.DepotId is not null and a.DepotId < 6 ==> 3
with r as (select 1 n union all select n + 1 from r) select * from r ==> error: recursive
select * from read_csv('x') ==> unsupported: table function
# setup statements
declare @a int = 1, @b varchar = 'xy'; set @a = @a + (select max(DepotId) from Parcel.Depot); select @a, @b ==> 8,x
select @missing ==> error: not declared
create table #t (a int, b varchar(2)) insert #t (b) values ('x') insert into #t select 1, 'y' select * from #t order by b ==> NULL,x; 1,y
create table #t (b varchar(2)); insert #t values ('xyz'); select * from #t ==> error: truncated
create table #t (a int not null); insert #t values (null); select * from #t ==> error: does not allow NULL
select 1 a into #t; drop table #t; select * from #t ==> error: no table
select 1 a into #t; select 2 a into #t; select 1 ==> error: already exists
select 1 a into Kept ==> unsupported: #temporary
set datefirst 1 select 1 ==> unsupported: DATEFIRST
if 1 = 1 select 1 ==> unsupported: IF
if object_id('tempdb..#t') is not null drop table #t select 1 a into #t select a from #t ==> 1
select order from Parcel.Depot ==> unsupported: write [order]
select 1 where ==> error: ends where
select (1 ==> error: ends where
select 'a ==> error: never closed
`,
);
