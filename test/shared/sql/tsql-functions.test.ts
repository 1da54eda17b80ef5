import { testRules } from "./rules.ts";

// Under "Microsoft's examples", the outcomes are those printed in the T-SQL reference. The rest are model-labelled
// from its rules. No engine ran any of them.
testRules(
  "tsql",
  String.raw`
# Microsoft's examples: conversions
cast(10.6496 as int), cast(-10.6496 as int), cast(10.6496 as numeric), cast(-10.6496 as numeric) ==> 10,-10,11,-11
datalength(cast('This string is longer than thirty characters' as varchar)), datalength(convert(char, 'a')) ==> 30,30
cast('123,456.00' as decimal(9,2)) ==> error: cannot be converted
cast(convert(uniqueidentifier, N'0E984725-C51C-4BF4-9960-E1C80E27ABA0wrong') as char(36)) ==> 0E984725-C51C-4BF4-9960-E1C80E27ABA0
cast('01/01/98 23:59:59.999' as datetime), cast('01/01/98 23:59:59.995' as datetime), cast('01/01/98 23:59:59.992' as datetime), cast('01/01/98 23:59:59.991' as datetime) ==> 1998-01-02 00:00:00,1998-01-01 23:59:59.997,1998-01-01 23:59:59.993,1998-01-01 23:59:59.99
cast('12-21-16' as date), cast(cast('1968-10-23 12:45:37.1237' as datetime2(4)) as datetime), convert(datetime, '2006-04-25T15:50:59.997', 126) ==> 2016-12-21,1968-10-23 12:45:37.123,2006-04-25 15:50:59.997
declare @d datetime = '2019-08-23 13:39:17.090' select convert(nvarchar, @d, 0), convert(nvarchar, @d, 1), convert(nvarchar, @d, 6), convert(nvarchar, @d, 12), convert(nvarchar, @d, 14), convert(nvarchar, @d, 22), convert(nvarchar, @d, 107), convert(nvarchar, @d, 121), convert(nvarchar, @d, 126) ==> Aug 23 2019  1:39PM,08/23/19,23 Aug 19,190823,13:39:17:090,08/23/19  1:39:17 PM,Aug 23, 2019,2019-08-23 13:39:17.090,2019-08-23T13:39:17.090
concat(cast('2003-02-08' as datetime), ''), convert(varchar, cast('2012-11-07T18:26:20.000' as datetime), 126) ==> Feb  8 2003 12:00AM,2012-11-07T18:26:20
# Microsoft's examples: numbers
round(748.58, -4), round(748.58, -1), round(cast(748.58 as decimal(6,2)), -3), round(123.9995, 3), round(150.75, 0, 1) ==> 0.00,750.00,1000.00,124.0000,150.00
power(cast(2.5 as float), 3), power(2, -100.0), power(2.0, -100.0), power(2.0, 3) ==> 15.625,0,0.0,8.0
str(123.45, 6, 1), str(123.45, 2, 2), str(floor(123.45), 8, 3) ==>  123.5,**, 123.000
greatest('6.62', 3.1415, N'7'), greatest('Glacier', N'Joshua Tree', 'Mount Rainier'), choose(3, 'Manager', 'Director', 'Developer', 'Tester') ==> 7.0000,Mount Rainier,Developer
isnumeric('+'), isnumeric('-'), isnumeric('$'), format(1.9419, 'N', 'en-us') ==> 1,1,1,1.94
cast(10.3496847 as money), cast('$123,456.00' as money), cast(cast(3148.29 as money) as varchar), cast(cast(3148.29 as money) as decimal), convert(varchar(12), cast(1453719.4653 as money), 1) ==> 10.3497,123456.0000,3148.29,3148,1,453,719.47
# Microsoft's examples: text
ascii('A'), ascii(1), ascii('æ'), unicode('æ'), nchar(230), quotename('abc[]def'), translate('2*[3+4]/{7-2}', '[]{}', '()()') ==> 65,49,195,230,æ,[abc[]]def],2*(3+4)/(7-2)
patindex('%ter%', 'interesting data'), patindex('a%', 'abc'), patindex('%a', 'cba'), patindex('%[^ 0-9A-z]%', 'Please ensure the door is locked!'), charindex('is', 'This is a string', 4) ==> 3,1,3,33,6
select 1 where '5%' like '5[%]' and '-' like '[-acdf]' and ']' like ']' and 'abc_de' like 'abc[_]d%' and 'is 10-15% off' like '%10-15!% off%' escape '!' and 'a!' not like 'a!' escape '!' ==> 1
json_value('{"info":{"address":[{"town":"Paris"},{"town":"London"}]}}', '$.info.address[1].town'), json_path_exists('{"info":{"address":[]}}', '$.info.addresses') ==> London,0
# Microsoft's examples: dates
isdate('04/15/2008'), isdate('04.15.2008'), isdate('15/04/2008'), isdate('2008/15/04'), isdate('2008/04/15'), isdate('1995-10-1a'), isdate('2009-05-12 10:19:41.177'), isdate(null) ==> 1,1,0,0,1,0,1,0
dateadd(month, 1, '20060831'), dateadd(day, 365, cast('2000-01-01 01:01:01.111' as datetime)), datediff(day, '2036-03-01', '2036-02-28') ==> 2006-09-30 00:00:00,2000-12-31 01:01:01.11,-2
datepart(week, '2007-04-21 '), datepart(weekday, '2007-04-21 '), datepart(year, 0), datepart(weekday, '12:10:30.123'), datepart(day, '12/20/1974'), datepart(isowk, '2007-10-30') ==> 16,7,1900,2,20,44
declare @t time = '12:10:30.123' select datepart(year, @t) ==> error: year on a time
datetrunc(iso_week, '2021-12-08 11:30:15'), datetrunc(dayofyear, '2021-12-08 11:30:15'), datetrunc(millisecond, '2021-12-08 11:30:15.123456') ==> 2021-12-06 00:00:00,2021-12-08 00:00:00,2021-12-08 11:30:15.123
declare @d datetime2 = '2020-04-15 21:22:11' select date_bucket(week, 4, @d), date_bucket(week, 5, @d), date_bucket(week, 5, dateadd(month, 2, @d), cast('2019-01-01' as datetime2)) ==> 2020-04-13 00:00:00,2020-04-06 00:00:00,2020-06-09 00:00:00
datetime2fromparts(2010, 12, 31, 23, 59, 59, 0, 0), datetime2fromparts(2011, 8, 15, 14, 23, 44, 50, 2) ==> 2010-12-31 23:59:59,2011-08-15 14:23:44.5
format(cast('10/01/2011' as datetime), 'd', 'en-US'), format(cast('2018-01-01 14:00' as datetime2), N'hh:mm tt') ==> 10/1/2011,02:00 PM
# reading dates
cast('Jan 2 2024' as date), cast('2 JANUARY, 2024' as date), cast('02-feb-49' as date), cast('1/2/50' as date), cast('240131' as date), cast('2024' as date), cast('0001-01-01' as date), cast('' as date) ==> 2024-01-02,2024-01-02,2049-02-02,1950-01-02,2024-01-31,2024-01-01,0001-01-01,1900-01-01
cast('1/2/2024 12:05 AM' as datetime2), cast('1/2/2024 1:05:09pm' as datetime2), cast('1/2/2024 12:05 PM' as datetime2), cast('2024-01-31T23:00:00Z' as datetime2), cast('2024-01-31T23:59:59.9999999-05:00' as date) ==> 2024-01-02 00:05:00,2024-01-02 13:05:09,2024-01-02 12:05:00,2024-01-31 23:00:00,2024-01-31
try_cast('0000-01-01' as date), try_cast('1700-01-01' as datetime), try_cast('2024-01-01 00:00:00.1234' as datetime), try_cast('n/a' as date), try_cast('3 pcs' as date), try_cast('2024-08' as date), try_cast(cast(null as varchar) as date) ==> NULL,NULL,NULL,NULL,NULL,NULL,NULL
convert(date, '31/01/24', 3), convert(date, '31.01.2024', 104), convert(date, '31 Jan 2024', 106), try_convert(date, '31/01/2024', 101) ==> 2024-01-31,2024-01-31,2024-01-31,NULL
cast('2024-01-31T23:00:00+02:00' as datetime2) ==> unsupported: form of date
cast('2024-01-31 23:00:00.1234567' as datetime2) ==> unsupported: microsecond
# datetime and time
dateadd(ms, -3, cast('2024-01-02' as datetime)), cast(cast('2024-01-01 00:00:00.007' as datetime) as datetime2(6)), datetimefromparts(2024, 1, 1, 0, 0, 0, 2) ==> 2024-01-01 23:59:59.997,2024-01-01 00:00:00.006667,2024-01-01 00:00:00.003
cast(cast('2024-01-01 00:00:00.0019' as datetime2) as datetime) ==> unsupported: Rounding microseconds
iif(cast('0001-01-01' as date) < getdate(), 1, 0), iif(cast('2024-01-01 23:59:59.997' as datetime2(3)) > cast('2024-01-01 23:59:59.997' as datetime), 1, 0) ==> 1,1
dateadd(year, -300, '2000-01-01') ==> error: range
select cast(DeliveredAt as time), cast(DeliveredAt as time(0)), cast(cast(DeliveredAt as time(3)) as varchar), datepart(hour, cast(DeliveredAt as time)) from Parcel.Parcel where cast(DeliveredAt as time) between '18:00' and '19:00' ==> 18:45:30.5,18:45:31,18:45:30.500,18
timefromparts(9, 5, 0, 0, 0), datefromparts(null, 1, 1), date_bucket(month, 6, cast('2024-09-09' as date)), date_bucket(day, 7, cast('1899-12-31' as date)) ==> 09:05:00,NULL,2024-07-01,1899-12-25
timefromparts(24, 0, 0, 0, 0) ==> error: real date or time
cast(cast('2024-01-01' as date) as time) ==> error: cannot convert
# writing numbers
cast(1e0 as varchar), cast(123456.7e0 as varchar), cast(1234567e0 as varchar), cast(1e-5 as varchar), cast(-0.25e0 as varchar) ==> 1,123457,1.23457e+006,1e-005,-0.25
cast(100000.5e0 as varchar) ==> unsupported: halfway
format(-1234567.895, 'N2'), format(123, 'N0'), format(7, 'D4'), format(-7, '000'), format(2.675e0, 'F2'), format(1234.5, '#,##0.00'), format(-0.001, '0.00') ==> -1,234,567.90,123,0007,-007,2.68,1,234.50,0.00
format(1, 'C') ==> unsupported: 'C'
format(getdate(), 'd', 'de-de') ==> unsupported: de-de
str(2.5), str(-2.5, 2), str(null) ==>          3,-3,NULL
# money
declare @m money = -2.5 select cast(@m as int), @m + 1, @m * 2, @m * 1.5, floor(@m), coalesce(@m, 1), convert(varchar, @m, 2), convert(varchar, @m * 100, 1), cast(@m + 1 as varchar) ==> -3,-1.5000,-5.0000,-3.75000,-3.0000,-2.5000,-2.5000,-250.00,-1.50
select cast(sum(try_cast(x as money)) as varchar) from (values ('1,000'), (''), ('1e2'), ('£.5'), ('999999999999999')) v(x) ==> 1000.50
cast(1 as money) / 3 ==> unsupported: Dividing money
# mathematics
power(2, 10), power(2.0, 0.5), exp(0), log(8, 2), round(pi(), 2), cos(0), degrees(pi()), atn2(0, 1), cast(1 as bit) & cast(0 as bit) ==> 1024,1.4,1,3,3.14,1,180,0,false
try_cast('1e999' as float), try_cast('1e39' as real) ==> NULL,NULL
power(2, 31) ==> error
power(-8e0, 0.5) ==> error: not defined
round(-2.7e0, 0, 1), round(1.279e0, 2, 1), round(2.5e0, 1, 1) ==> -2,1.27,2.5
round(6.6e0, 1, 1) ==> unsupported: Truncating
exp(1000) ==> error: overflows
# validity
isnumeric('1e2'), isnumeric('1,000'), isnumeric(' 7 '), isnumeric('.'), isnumeric(''), isnumeric('3 pcs'), isnumeric('1-2'), isnumeric('1.2.3'), isnumeric('e'), isnumeric(null), isnumeric(1.5) ==> 1,1,1,1,0,0,0,0,0,0,1
isnumeric(char(9)) ==> unsupported: ISNUMERIC
isdate(''), isdate('1700-01-01'), try_cast('nope' as uniqueidentifier) ==> 0,0,NULL
isdate(cast('2024-01-01' as date)) ==> error: not valid
# text
space(2) + '|', space(-1), ltrim('xxa', 'x'), rtrim('a.,', ',.'), quotename('a''b', ''''), quotename('a', '*'), ascii(''), unicode(''), datalength(N'é'), datalength(1), translate('aa', 'aa', 'bc') ==>   |,NULL,a,a,'a''b',NULL,NULL,NULL,2,4,bb
least('b', null, 'B'), greatest(cast(null as char), null), choose(3, 'a', 'b'), isnull(cast(null as varchar(2)), 'abc'), replace('a ', ' ', '_'), charindex(' ', 'a ') ==> B,NULL,NULL,ab,a_,2
parsename('Db.dbo.Customer', 1), parsename('Db.dbo.Customer', 3), parsename('Db.dbo.Customer', 4), parsename('a.b.c.d.e', 1), parsename('a.', 2) ==> Customer,Db,NULL,NULL,NULL
declare @p varchar(20) = '[^0-9]_[\[]%' select iif('a.\' like @p, 1, 0), iif('a.[x' like @p, 1, 0), iif('1.[' like @p, 1, 0), iif('a' + char(9) like '%[' + char(9) + ']', 1, 0) ==> 1,1,0,1
iif('a' like '[' + 'a', 1, 0) ==> unsupported: computed LIKE
translate('a', 'ab', 'c') ==> error: same length
replicate('ab', 4001) ==> unsupported: this long
len('😀') ==> unsupported: U+FFFF
upper('ı') ==> unsupported: case of this letter
convert(varchar(32), hashbytes('MD5', 'abc'), 2), convert(varchar(7), hashbytes('SHA2_256', 'abc'), 1) ==> 900150983CD24FB0D6963F7D28E17F72,0xBA78
iif(0x10 = 0x1000, 1, 0), iif(0x01 = 0x10, 1, 0), iif(0x0201 < 0x10, 1, 0), trim('.,! ' from '  # test  .') ==> 1,0,1,# test
hashbytes('MD5', N'abc') ==> unsupported: varchar or varbinary
# JSON
isjson('{}'), isjson(' [1]'), isjson('1'), isjson(''), isjson('[1,]'), isjson('[NaN]'), isjson('["nan,]"]'), isjson(null) ==> 1,1,0,0,0,0,1,NULL
declare @j varchar(99) = '{"a":1.50,"b":[true,null],"c d":"x\"1"}' select json_value(@j, '$.a'), json_value(@j, '$.b'), json_value(@j, '$.b[0]'), json_value(@j, '$.b[1]'), json_value(@j, 'lax $."c d"'), json_value(@j, '$.a[0]'), json_value(@j, '$.A'), json_path_exists(@j, '$.b[1]') ==> 1.50,NULL,true,NULL,x"1,NULL,NULL,1
json_query('{"a":[1,2]}', '$.a'), json_query('{"a":1}', '$.a'), json_query('[ 1 ]'), json_path_exists('no', '$.a') ==> [1,2],NULL,[ 1 ],0
json_query('{"a": [1, 2]}', '$.a') ==> unsupported: shortest form
json_value('not json', '$.a') ==> error: not JSON
json_value('{"a":1,', '$.a') ==> unsupported: broken
json_value('{}', 'strict $.a') ==> unsupported: strict
select EventId from Parcel.Event where isjson(Payload) = 1 and json_value(Payload, '$.by') is null order by 1 ==> 104; 105; 106
# ordered aggregates
select string_agg(x, '-') within group (order by x desc) from (values (1), (null), (2)) v(x) ==> 2-1
select string_agg(x, '') from (values (replicate('a', 8000)), ('b')) v(x) ==> error: 8,000 bytes
select string_agg(distinct Code, ',') from Parcel.Depot ==> error: DISTINCT
select distinct percentile_cont(0.5) within group (order by x) over (), percentile_disc(0.5) within group (order by x) over (), percentile_disc(0.5) within group (order by x desc) over (), percentile_disc(0.26) within group (order by x) over (), percentile_cont(0) within group (order by x desc) over (), percentile_cont(0.25) within group (order by x desc) over () from (values (1), (2), (3), (4), (null)) v(x) ==> 2.5,2,3,2,4,3.25
select percentile_cont(0.5) within group (order by Capacity) from Parcel.Depot ==> error: OVER
`,
);
