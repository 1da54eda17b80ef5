import { testRules } from "./rules.ts";

testRules(
  "spark",
  String.raw`
# row values
select (a, b) in ((1, 2), (3, 4)), (a, b) = (1, 2), (a, b) <> (1, 2), (a, b) < (1, 2) from values (1, null), (1, 2) t(a, b) ==> false,false,true,true; true,true,false,false
select (a, b) = (1, 2) from values (1, 2L) t(a, b) ==> error
select (t.a, u.a) = (1, 2) from values (1) t(a), values (2) u(a) ==> unsupported
select a, b from values (1, null), (1, 2), (2, null) t(a, b) where (a, b) not in (select 1, 2) ==> 2,NULL
select a, b from values (1, null), (1, 2), (2, null) t(a, b) where (a, b) in (select 1, 2) ==> 1,2
(1, 2) in (select 1) ==> error
# IN of a subquery as a value
select a in (select 1), a not in (select 1) from values (1), (2), (null) t(a) order by a ==> false,false; true,false; false,true
select a in (select 1) and true from values (1), (null) t(a) ==> unsupported
1 = any (select 1) ==> error
case when null then 1 end ==> error
# operators
'a' like any ('b', 'a%'), 'a' like any ('b', null), 'a' like all ('a', '%'), 'a' not like any ('a', 'b'), 'a' not like all ('a', 'b'), 'A' ilike some ('a') ==> true,NULL,true,true,false,true
1 << 33, -8 >> 1, -8 >>> 1, 1 + 1 << 2, 1 << 1 + 1, 1 << 2 & 4, 16 >> 1 >> 1, 4 & 1 << 2 ==> 2,-4,2147483644,8,4,4,4,4
~1, ~1Y + 1, 1 !< 2, 1 !> 2, null is unknown, 1 is distinct from null, 'a' collate utf8_binary = 'A' ==> -2,-1,false,true,true,true,false
'a' collate utf8_lcase = 'A' ==> unsupported
x'1f' = x'1F', x'f' = x'0f' ==> true,true
# keyword forms of calls
overlay('abcdef' placing 'x' from 2 for 3), position('b' in 'abc'), position('b', 'abcb', 3), substring('abc' from 2 for 1), substr('abc' from 2) ==> axef,2,4,b,bc
trim(leading 'x' from 'xax'), trim(trailing 'x' from 'xax'), trim('xy' from 'xayx'), trim(both from ' a '), trim('x', 'xax') ==> ax,xa,a,a,a
select count(all a) from values (1), (null) t(a) ==> 1
select count(t.*) from values (1) t(a) ==> error
# intervals
date'2024-01-31' + interval 1 day 2 hours, date'2024-01-31' + interval '1 2' day to hour, date'2024-01-31' + interval '1-2' year to month, date'2024-01-31' - interval '1 week 1 day', interval 1 day + date'2024-01-01', date'2024-01-02' + interval '-1:30' hour to minute ==> 2024-02-01 02:00:00,2024-02-01 02:00:00,2025-03-31,2024-01-23,2024-01-02,2024-01-01 22:30:00
date'2024-01-31' + interval 1 month 1 day ==> error
date'2024-01-03' - date'2024-01-01' > interval 1 day, timestamp'2024-01-01 01:00:00' - timestamp'2024-01-01 00:00:00' = interval 60 minutes, interval 1 day < abs(date'2024-01-01' - timestamp'2024-01-02 00:00:01') ==> true,true,true
date'2024-01-03' - date'2024-01-01' > interval 1 month ==> unsupported
# windows
select sum(a) over (order by a range between 1 preceding and current row), sum(a) over (order by a desc range between 1 preceding and 2 following) from values (null), (1), (2), (2), (4) t(a) order by a ==> NULL,NULL; 1,5; 5,5; 5,5; 4,8
select count(*) over (order by d range 2 preceding), count(*) over (order by d range between interval 1 day preceding and current row) from values (date'2024-01-01'), (date'2024-01-02'), (date'2024-01-04') t(d) order by d ==> 1,1; 2,2; 2,1
select rank() over (order by cast(a as date)) from values ('2024-01-02'), ('2024-01-01') t(a) order by a ==> 1; 2
select rank() over (order by element_at(array(1), a)) from values (0), (1) t(a) ==> error
# functions that Spark lacks
charindex('a', 'b') ==> error: Use instr
lenght('a') ==> error: Did you mean length?
xpath_int('<a>1</a>', 'a') ==> unsupported
`,
);

testRules(
  "tsql",
  String.raw`
# ANY and ALL
select a from (values (1), (2), (3), (null)) t(a) where a > any (select 1 union all select 2) order by a ==> 2; 3
select a from (values (1), (2), (3), (null)) t(a) where a > all (select 1 union all select 2) ==> 3
select count(*) from (values (1), (3)) t(a) where a > all (select 1 union all select null) ==> 0
select count(*) from (values (1), (null)) t(a) where a > all (select 1 where 1 = 0) ==> 2
select a from (values ('a '), ('b')) t(a) where a <> all (select 'a') ==> b
select a from (values (1), (2)) t(a) where a = some (select 2) ==> 2
select a from (values (1), (2)) t(a) where a = all (select b from (values (2), (2), (1)) u(b) where b >= a) ==> 2
# T-SQL operators and literals
~1, ~cast(1 as tinyint), ~cast(1 as bit), iif(1 !< 2, 1, 0), iif(1 !> 2, 1, 0), @@DateFirst ==> -2,254,false,0,1,7
iif(1 is distinct from null, 1, 0), iif(null is not distinct from null, 1, 0), iif(0x1F = 0x1f, 1, 0) ==> 1,1,1
iif('a' collate database_default = 'a', 1, 0) ==> 1
'a' collate Latin1_General_CI_AI ==> unsupported: COLLATE
trim('xy' from 'xayx'), trim(leading 'x' from 'xax'), trim(trailing 'x' from 'xax') ==> a,ax,xa
select 1 where (1, 2) in (select 1, 2) ==> error: row values
select sum(a) over (order by a range 1 preceding) from (values (1)) t(a) ==> error: RANGE
length('a') ==> error: Use LEN
# an earlier condition shields a cast
select a from (values ('1', 1), ('x', 0)) t(a, ok) where ok = 1 and cast(a as int) <> 5 ==> 1
select a from (values ('1', 1), ('x', 0)) t(a, ok) where ok = 0 or cast(a as int) = 5 ==> x
`,
);
