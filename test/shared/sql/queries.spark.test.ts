import { testRules } from "./rules.ts";

testRules(
  "spark",
  `
# generators
select ParcelId, tag from Parcel.Parcel lateral view explode(split(Tags, ',')) t as tag where ParcelId < 3 order by 1, 2 ==> 1,express; 1,fragile; 2,express
select a, e.* from values (1) t(a) lateral view outer posexplode(map('k', 1)) e ==> 1,0,k,1
select a, p, v from values (1, array('x', null)), (2, null) t(a, l) lateral view outer posexplode(l) e as p, v order by 1, 2 ==> 1,0,x; 1,1,NULL; 2,NULL,NULL
select b, c from values (1) t(a) lateral view explode(array(1, 2)) as b lateral view explode(array(b * 10)) y c order by 1 ==> 1,10; 2,20
select a, explode_outer(l) as x from values (1, array(7)), (2, null) t(a, l) order by a ==> 1,7; 2,NULL
select explode(array(1, 2)) x, x + 1, count(*) over () order by x ==> 1,2,2; 2,3,2
select explode(array(1, 2)) x, explode(array(3, 4)) y order by x, y ==> 1,3; 1,4; 2,3; 2,4
select explode(map('a', 1)) as (k, v) order by k ==> a,1
select explode(collect_list(a)) x from values (1), (1) t(a) ==> 1; 1
select explode(array(a, 5)) x, count(*) from values (1), (1) t(a) group by a order by x ==> 1,2; 5,2
select inline(array(named_struct('a', 1, 'b', 'x'), null)) order by a ==> NULL,NULL; 1,x
select stack(2, 1, 'a', 2) order by col0 ==> 1,a; 2,NULL
select json_tuple('{"a":1,"b":{"c": [1, 2.5, "x y"]},"d":null,"e":"x\\\\"y","a":2,"f":true}', 'a', 'b', 'd', 'e', 'f', 'c') ==> 2,{"c":[1,2.5,"x y"]},NULL,x"y,true,NULL
select json_tuple('{"a":1.50,"b":1e2,"c":[1.50,-0],"d":12345678901234567890123} x', 'a', 'b', 'd') ==> 1.5,100.0,12345678901234567890123
select j.* from values ('[1]'), ('nope'), (null) t(s) lateral view json_tuple(s, 'a') j as a ==> NULL; NULL; NULL
select * from range(5, 0, -2) order by id ==> 1; 3; 5
select sum(x) from range(4) r(x) ==> 6
select * from explode(array(1, 2)) order by col ==> 1; 2
select * from values (1) t(a) join lateral explode(array(a, 2)) e on col > a ==> 1,2
select a from values (1), (2) t(a) where exists (select 1 from explode(array(a)) where col = 2) ==> 2
select s.* from (select named_struct('a', 1, 'b', 2) s) ==> 1,2
select explode(array(1)) + 1 ==> error
select explode('a') ==> error
select explode(map('a', 1)) as x ==> error
select stack(2, 1, 2L) ==> error
select * from values (1) t(a), explode(array(a)) ==> error
select * from values (1) t(a) lateral view explode(array(1)) x as b, c ==> error
# grouping sets
select a, b, sum(a), grouping(b), grouping_id() from values (1, 2), (1, null) t(a, b) group by rollup(a, b) order by 5, 1, 2 ==> 1,NULL,1,0,0; 1,2,1,0,0; 1,NULL,2,1,1; NULL,NULL,2,1,3
select a, b, grouping_id(a, b) from values (1, 2) t(a, b) group by a, b with cube order by 3 ==> 1,2,0; 1,NULL,1; NULL,2,2; NULL,NULL,3
select a, b from values (1, 2) t(a, b) group by grouping sets ((a), (b), (a)) order by a ==> NULL,2; 1,NULL; 1,NULL
select a, b, grouping_id() from values (1, 2) t(a, b) group by b, rollup(a, b) order by 3 ==> 1,2,0; 1,2,0; NULL,2,1
select a, b, grouping_id() from values (1, 2) t(a, b) group by b, a grouping sets ((a), (b)) order by 3 ==> NULL,2,1; 1,NULL,2
select a + 1 x, grouping(a + 1) from values (1) t(a) group by rollup(1) order by x ==> error
select a from values (1) t(a) group by rollup(a) having grouping(a) = 1 ==> NULL
select a, count(*) from values (1) t(a) where false group by rollup(a) ==>
select count(*) from values (1), (2) t(a) group by grouping sets ((), ()) ==> 2; 2
select grouping_id(b, a) from values (1, 2) t(a, b) group by cube(a, b) ==> error
select grouping(a) from values (1) t(a) group by a ==> error
# PIVOT and UNPIVOT
select * from values (1, 'a', 2), (1, null, 3), (2, 'b', 4) t(k, p, v) pivot (count(v) for p in ('a', 'b' as bb, null)) order by t.k ==> 1,1,NULL,1; 2,NULL,1,NULL
select b_n, a_m from values (1, 'a', 'x') t(k, p, v) pivot (count(*) n, max(v) m for p in ('a', 'b')) ==> 0,x
select x, \`{2, b}\` from values (1, 'a', 2), (2, 'b', 4) t(k, p, v) pivot (sum(v) + 1 for (k, p) in ((1, 'a') as x, (2, 'b'))) ==> 3,5
select * from values ('a', null), ('a', 'x') t(p, v) pivot (first(v) for p in ('a')) ==> x
select * from values (1, 2, null, 3L) t(k, a, b, c) unpivot (v for n in (a, b, c as z)) order by n ==> 1,a,2; 1,z,3
select * from values (1, 2, null) t(k, a, b) unpivot include nulls (v for n in (a, b)) order by n ==> 1,a,2; 1,b,NULL
select u.* from values (1, 2, null, 4) t(a, b, c, d) unpivot ((v, w) for n in ((a, b), (c, d) as y)) u order by n ==> a_b,1,2; y,NULL,4
select * from values (1, 'x') t(a, b) unpivot (v for n in (a, b)) ==> error
# windows, joins and shorthands
select a, sum(a) over w, rank() over v from values (1), (2) t(a) window w as (order by a), v as w order by a ==> 1,1,1; 2,3,2
select sum(a) over w from values (1) t(a) ==> error
select * from values (1, 2) t(a, b) natural left join values (2, 3) u(b, c) ==> 2,1,3
select x.b from (range(2) t(a) join range(1) u(b) on a = b) x ==> 0
select * from ((select 1 a) t join (select 1 b) u on a = b) ==> 1,1
select * from ((select 1 a) union all (select 2)) t order by -a ==> 2; 1
select * from (from values (1), (2) t(a) select a where a = 2) ==> 2
select count(*) from (table Parcel.Depot) ==> 7
select /*+ broadcast(t) */ a from values (2), (1) t(a) order by all desc ==> 2; 1
select sum(a) from (select a from values (2), (1) t(a) distribute by a sort by a desc) ==> 3
select a from values (2), (1) t(a) union select 3 order by -a ==> 3; 2; 1
select * from range(5) order by id limit 1 + 1 offset 1 ==> 1; 2
select * from range(5) limit 1L ==> error
select a from values (1) t(a) qualify row_number() over (order by a) = 1 ==> error
select a from values (1) t(a) order by a fetch first 1 rows only ==> error
select * from values (1) t(a) cross apply (select a) x ==> error
select 1 where null ==> error
# recursive CTEs
with recursive r(n) as (select 1 union all select n + 1 from r where n < 100) select count(*) from r ==> 100
with recursive r(n) as (select 1 union all select n + 1 from r where n < 101) select count(*) from r ==> error
with recursive r as (select DepotId, 0 d from Parcel.Depot where ParentDepotId is null union all select c.DepotId, d + 1 from Parcel.Depot c join r on c.ParentDepotId = r.DepotId) select * from r order by 1 ==> 1,0; 2,1; 3,1; 4,2; 7,2
with recursive r(n) max recursion level 2 as (select 1 union all select n + 1 from r where n < 3) select * from r ==> error
with recursive r(n) as (select 1 union select n + 1 from r where n < 3) select * from r ==> error
with recursive r(n) as (select 1 union all select n + 1L from r where n < 3) select * from r ==> error
with recursive r as (select 1 n union all select 2) select sum(n) from r ==> 3
with a as (with b as (select 1 x) select x from b) select * from (with c as (select * from a) select * from c) ==> 1
# correlated subqueries
select a from values (1) t(a) join values (1) v(c) on exists (select 1 from values (1) u(b) where b = a) ==> 1
select a from values (1) t(a) join values (1) v(c) on c = (select max(b) from values (1) u(b) where b = a) ==> error
select a from values (1) t(a) join values (1) v(c) on c = (select max(b) from values (1) u(b)) ==> 1
select a from values (1) t(a) left join values (1) v(c) on exists (select 1 from values (1) u(b) where b = a and b = c) ==> error
select a from values (1) t(a) order by (select max(b) from values (1) u(b) where b = a) ==> error
select a from values (1) t(a) where exists (select 1 from values (1) u(b) where exists (select 1 where b = a)) ==> error
select a from values (1) t(a) where exists (select 1 from values (1) u(b) left join (select 1 where a = 1) on true) ==> error
select a from values (1) t(a) where exists (select 1 from values (1) u(b) where b = a group by rollup(b)) ==> error
select * from values (1) t(a), lateral (values (a)) ==> error
select a from values (1) t(a) where a = (select b from values (1), (1) u(b) where b = a) ==> error
select (select b from values (1), (2) u(b)) ==> error
select a, (select count(*) from values (1) u(b) where b = a) from values (1), (2) t(a) order by a ==> 1,1; 2,0
select * from values (1), (2) t(a) left join lateral (select b from values (2), (3) u(b) where b > a order by b limit 1) order by a ==> 1,2; 2,3
# setup
declare or replace variable least_id int default 5; set var least_id = least_id + 1; select least_id, session.least_id ==> 6,6
declare or replace depot_label = 'a'; set variable depot_label = 5; select depot_label ==> 5
declare or replace found_id int = 3; set var (found_id) = (select 1 where false); select found_id ==> NULL
declare or replace cutoff_day date default '2024-02-01'; select cutoff_day, (select cutoff_day from values (7) t(cutoff_day)) ==> 2024-02-01,7
create or replace temp view cached_rows as select 1 a; cache table cached_rows; uncache table cached_rows; select * from cached_rows ==> 1
# names and ordering
select a as b from values (1, 2), (2, 1) t(a, b) order by b ==> 1; 2
select a as b, b + 0 from values (1, 2), (2, 1) t(a, b) order by t.b ==> 2,1; 1,2
select b as a, count(*) from values (1, 2), (3, 2) t(a, b) group by a ==> error
select a + 1 as c, c * 2 as d from values (1) t(a) where c > 0 ==> error
select sum(a) as a from values (1), (2) t(a) having a > 2 ==> 3
select -a as a from values (1), (2) t(a) group by a having a > 1 ==> -2
select a from values (1) t(a), values (1) u(a) ==> error
select a from values (1) t(a) full join values (2) u(a) using (a) order by a ==> 1; 2
select * from (select a from values (2), (1), (3) t(a) order by a desc) limit 1 ==> 3
select collect_list(a)[0] from (select a from values (2), (1), (3) t(a) order by a desc) ==> 3
select 1 a union all select 2.5 union all select null order by a ==> NULL; 1.0; 2.5
select 1 a union select 'x' order by a ==> 1; x
select 1 union select true ==> error
select a from values (1), (1), (2) t(a) except all select 1 order by a ==> 1; 2
select a from values (1), (2) t(a) group by a order by count(*), a desc ==> 2; 1
select a, sum(b) b from values (1, 5), (2, 1) t(a, b) group by a order by sum(b) ==> error: means the alias
select a, sum(b) b from values (1, 5), (2, 1) t(a, b) group by a order by sum(t.b) ==> 2,1; 1,5
select a, sum(b) b from values (1, 5), (2, 1) t(a, b) group by a order by count(*) filter (where b > 2) ==> error: means the alias
select a as a from values (1), (2) t(a) group by rollup(a) order by grouping(a) ==> error: means the alias
select distinct a + 1 from values (1), (2) t(a) order by a + 1 desc ==> error
select a, explode(array(1, 2)) e from values (1) t(a) where a = 1 order by e desc limit 1 ==> 1,2
select a, count(*) from values (1), (1) t(a) lateral view explode(array(1, 2)) e as b group by all ==> 1,4
select u.b from values (1) t(a) left join (select b from values (1) v(c) lateral view explode(array(2)) e as b) u on u.b = a ==> NULL
select 1 as one, grouping_id() from values (1) t(a) group by cube(a, a) order by 2 ==> 1,0; 1,0; 1,0; 1,1
select explode(array(1, 2)) e where false ==>
select distinct a b from values (1), (2) t(a) order by a ==> error
select distinct a, 1 b from values (1), (1), (2) t(a) order by -t.a + b ==> 2,1; 1,1
select distinct count(*) from values (1), (2) t(a) group by a order by count(*) ==> error
select a + 1 x, grouping(a + 1) from values (1) t(a) group by rollup(a + 1) order by x ==> NULL,1; 2,0
select a from values (1, 5), (2, 1) t(a, b) group by rollup(a) order by grouping(a), sum(b) ==> 2; 1; NULL
select (select max(b) from values (1) u(b) where b = a) m from values (1) t(a) order by (select max(b) from values (1) u(b) where b = a) ==> error
select a from values (1) t(a) where exists (select 1 from values (1) u(b) lateral view explode(array(a)) e) ==> error
select a from values (1), (2), (3), (null) t(a) where a is not null and not exists (select 1 from values (1) u(b) where b = a) and not exists (select 1 where a = 3) ==> 2
# refusals
select a from values (1), (2) t(a) group by rollup(a) order by count(a) ==> unsupported: aggregate of a key
select a + 1 from values (1) t(a) group by rollup(a + 1) order by a + 1 ==> unsupported: computed key
select * from parquet.\`/data/x.parquet\` ==> unsupported: Reading files by their path
select a from values (1) t(a) sort by a limit 1 ==> unsupported: depends on partitions
select * from values (1) t(a) left join lateral explode(array(a)) ==> unsupported: LATERAL VIEW OUTER
with recursive r(n) as (select 1 union all select n + 1 from r) select * from r limit 300 ==> unsupported: only LIMIT ends
set spark.sql.ansi.enabled = true; select 1 ==> unsupported: SET spark.sql.ansi.enabled
declare n = 1; create temp view v as select n; set var n = 2; select * from v ==> unsupported: a view reads
`,
);
