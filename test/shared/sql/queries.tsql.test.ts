import { testRules } from "./rules.ts";

testRules(
  "tsql",
  `
# table functions
select ParcelId, s.value from Parcel.Parcel cross apply string_split(Tags, ',') s where ParcelId = 1 order by 2 ==> 1,express; 1,fragile
select a, value, ordinal from (values (1, 'x,,y'), (2, null)) t(a, s) outer apply string_split(s, ',', 1) order by 1, 3 ==> 1,x,1; 1,,2; 1,y,3; 2,NULL,NULL
select count(*) from string_split('', ',') ==> 1
select * from string_split('a, b', ', ') ==> error: one character
select value from generate_series(3, 1) order by 1 ==> 1; 2; 3
select value from generate_series(1, 6, 4) order by 1 ==> 1; 5
select value from generate_series(1, cast(6 as bigint)) ==> error: one type
select * from openjson('{"a": 1.50, "b": [1, {"c": "]"}], "a": "x\\"y", "n": null}') order by 1, 3 ==> a,x"y,1; a,1.50,2; b,[1, {"c": "]"}],4; n,NULL,0
select [key], value from openjson('{"a": {"b": [true, "x"]}}', '$.a.b') order by 1 ==> 0,true; 1,x
select * from openjson('[{"n": 1, "o": {"k": "long"}}, {"o": 2}]') with (n int, k varchar(2) '$.o.k', o nvarchar(max) as json) order by n ==> NULL,NULL,NULL; 1,lo,{"k": "long"}
select j.who from Parcel.Event cross apply openjson(Payload) with (who varchar(9) '$.by') j where EventId = 101 ==> ann
select * from openjson('{"a": 1,}') ==> error: not valid JSON
select * from openjson('{"a": 1}', 'strict $.a') ==> unsupported: JSON path
select v.* from (values (1, 2), (1, 2)) t(a, b) cross apply (values ('a', a), ('b', b + 1)) v(k, n) order by k ==> a,1; a,1; b,3; b,3
select (select max(n) from (values (a), (b)) v(n)) from (values (1, 2)) t(a, b) ==> 2
select j.value from (values ('x'), ('[1]')) t(p) cross apply openjson(p) j where isjson(p) = 1 and j.[key] = '0' ==> 1
select count(*) from (values ('a')) t(p) cross apply string_split(p, ',') s right join (values ('a')) u(q) on q = s.value where p is null ==> 0
select * from openrowset(bulk 'x.csv') r ==> unsupported: OPENROWSET
# grouping sets
select a, count(*), grouping(a) from (values ('x'), ('x '), (null)) t(a) group by rollup(a) order by 3, 1 ==> NULL,1,0; x,2,0; NULL,3,1
select grouping_id(b, a) from (values (1, 2)) t(a, b) group by grouping sets ((a), (b), ()) order by 1 ==> 1; 2; 3
select grouping(a) from (values (1)) t(a) group by a ==> 0
# PIVOT and UNPIVOT
select * from (values (1, 'a ', 2), (2, 'b', 4)) t(k, p, v) pivot (count(v) for p in ([a], b)) x order by k ==> 1,1,0; 2,0,1
select x.[1], [2] from (values (1, 5)) t(p, v) pivot (sum(v) for p in ([1], [2])) as x ==> 5,NULL
select * from (values (1, 5)) t(p, v) pivot (count(*) for p in ([1])) x ==> error: one aggregate
select * from (values (1, 2, cast(null as int))) t(k, a, b) unpivot (v for n in (a, b)) u ==> 1,2,a
select * from (values ('x', 'yy')) t(a, b) unpivot (v for n in (a, b)) u ==> error: one type
# windows, joins and hints
select sum(a) over (w order by a) from (values (1, 1), (2, 1)) t(a, b) window w as (partition by b) order by a ==> 1; 3
select a, row_number() over (order by a desc) n from (values (1), (2)) t(a) qualify n = 1 ==> 2,1
select a from (values (1), (2), (2)) t(a) group by a qualify rank() over (order by count(*) desc) = 1 ==> 2
select * from (from (values (1), (2)) t(a) where a = 2) x ==> 2
select * from (values (1)) t(a) left join (values (1)) u(b) join (values (2)) v(c) on b = c on a = b ==> 1,NULL,NULL
select count(*) from Parcel.Depot d with (nolock, nowait) inner hash join Parcel.Depot e (nolock) on d.DepotId = e.DepotId where d.DepotId = 1 option (label = 'x', maxdop 1) ==> 1
select 1 from Parcel.Depot option (for timestamp as of '2024-01-01') ==> unsupported: FOR TIMESTAMP AS OF
select 1 from Parcel.Depot a join Parcel.Depot b using (DepotId) ==> error: no USING
select 1 except all select 2 ==> error: no EXCEPT ALL
# CTEs and row counts
with a as (with b as (select 1 x) select x from b) select * from a ==> 1
select * from (with b as (select 1 x) select x from b) q ==> error: WITH cannot stand
with r(n) as (select 1 union all select n + 1 from r where n < 3) select * from r ==> error: no recursive CTEs
declare @n int = 2; select top (@n) value from generate_series(1, 5) order by 1 desc ==> 5; 4
declare @n int; select top (@n) 1 a ==> error: out of range
declare @n int = 1; select value from generate_series(1, 5) order by 1 offset @n rows fetch next @n + 1 rows only ==> 2; 3
declare @n int = 1; select a, b from (values (1), (2)) t(a) cross apply (select top (@n) b from (values (2), (3)) u(b) where b > a order by b) x order by a ==> 1,2; 2,3
select top (select 1 + 1) value from generate_series(1, 5) order by 1 ==> 1; 2
select top 30 percent value from generate_series(1, 5) order by 1 ==> 1; 2
select 1 a order by a offset 0 rows fetch next 0 rows only ==> error: out of range
# setup
create table #t with (distribution = round_robin) as select 1 a; select * from #t ==> 1
if object_id('tempdb..#t', 'U') is not null begin drop table #t; end create table #t (a int) with (distribution = round_robin) insert #t values (1), (2) delete from #t where a = 1 select * from #t ==> 2
select * into #t from (values (1, 2), (3, null)) v(a, b) update #t set a = b, b += a where b > 0 select * from #t order by a ==> 2,3; 3,NULL
select 1 a, 0 b into #t update t set t.b = v.n from #t t join (values (1, 7), (1, 7)) v(a, n) on v.a = t.a select * from #t ==> 1,7
select 1 a into #t update #t set a = n from (values (7), (8)) v(n) select * from #t ==> unsupported: several values
select value a into #t from generate_series(1, 3) delete t from #t t left join (values (1)) v(a) on v.a = t.a where v.a is null select * from #t ==> 1
select 1 a into #t delete #t where a in (select * from #t) select count(*) from #t ==> 0
select 1 a into #t truncate table #t select count(*) from #t ==> 0
select 1 a; delete from Parcel.Depot ==> unsupported: not a #temporary
declare @a int = 1, @b int = @a + 1 set @a *= @b + 1 set @b = (select max(DepotId) from Parcel.Depot where DepotId < 3) select @a, @b ==> 3,2
declare @a int = 1, @b int select @a = 5 where 1 = 0 select @b = count(*) from Parcel.Depot where DepotId = 1 select @a, @b ==> 1,1
declare @a int select @a = DepotId from Parcel.Depot select @a ==> unsupported: several rows
set ansi_warnings on set datefirst 7 select 1 ==> 1
set datefirst 1 select 1 ==> unsupported: SET DATEFIRST
declare @t table (a int) select 1 ==> unsupported: table variable
# untyped columns and repeated keys
select coalesce(x, '1') + '1' from (select null x) t ==> unsupported: bare NULL
select coalesce(x, '1') + '1' from (select cast(null as int) x) t ==> 2
select DepotId from Parcel.Depot d order by DepotId desc, d.DepotId ==> error: twice
select count(*) from (select rank() over (order by Capacity / DepotId) r from Parcel.Depot) t ==> 7
select rank() over (order by DepotId / Capacity) r from Parcel.Depot ==> error: zero
`,
);
