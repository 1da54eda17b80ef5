import { testRules } from "./rules.ts";

testRules(
  "spark",
  String.raw`
# arrays
size(array(1, null)), size(null), size(cast(null as array<int>)), array_size(cast(null as array<int>)), cardinality(map(1, 2)), size(array()) ==> 2,-1,-1,NULL,1,0
array(1, 2)[0], array(1, 2)[-1], array(1, 2)[5], array(1, 2)[0 + 1], get(array(1), 1), array(array(7))[0][0] ==> 1,NULL,NULL,2,NULL,7
element_at(array(1, 2), -1), element_at(array(1, 2), -3), element_at(array(1, 2), 1 + 1), try_element_at(array(1), 3) ==> 2,NULL,2,NULL
element_at(array(1), 0) ==> error
array(1, 2)['1'] ==> error
array(1, 'a')::string, array(1, 2.5)::string, array(null)::string, array()::string ==> [1, a],[1.0, 2.5],[null],[]
split('a,b,,', ',')::string, split('abc', '')::string, size(split('', ',')), split('a1b22c3d', '[0-9]+', 3)::string, split('a,b', ',', 1)::string, split(null, ',')::string, split('a.b', '\\.')[1] ==> [a, b, , ],[a, b, c],1,[a, b, c3d],[a,b],NULL,b
split('a1b', '[0-9]*')::string ==> unsupported
sort_array(array(2, null, 1))::string, sort_array(array(2, null, 1), false)::string, array_sort(array(2, null, 1))::string, array_min(array(2, null, 1)), array_max(array(2, null, 1)) ==> [null, 1, 2],[2, 1, null],[1, 2, null],1,2
sort_array(array(struct(1, 2), struct(1, null), null))::string, sort_array(array(array(1, 2), array(1, null), array(1)), false)::string ==> [null, {1, null}, {1, 2}],[[1, 2], [1, null], [1]]
slice(array(1, 2, 3), -5, 4)::string, slice(array(1, 2, 3), -2, 5)::string, slice(array(1, 2, 3), 2, 0)::string, slice(array(1, 2, 3), 9, 1)::string, slice(array(1), null, 1)::string ==> [],[2, 3],[],[],NULL
slice(array(1), 0, 1) ==> error
sequence(3, 1)::string, sequence(1, 6, 2)::string, sequence(1, 1, 0)::string, sequence(1, cast(null as int))::string ==> [3, 2, 1],[1, 3, 5],[1],NULL
sequence(1, 3, -1) ==> error
sequence(date'2024-02-28', date'2024-03-01')::string, sequence(date'2024-01-31', date'2024-04-29', interval 1 month)::string, sequence(date'2024-01-01', date'2024-01-15', interval 7 days)::string ==> [2024-02-28, 2024-02-29, 2024-03-01],[2024-01-31, 2024-02-29, 2024-03-31],[2024-01-01, 2024-01-08, 2024-01-15]
flatten(array(array(1), array(2, null)))::string, flatten(array(array(1), null))::string, array_repeat('a', 2)::string, array_repeat(1, -1)::string, array_repeat(1, null)::string, array_compact(array(1, null))::string ==> [1, 2, null],NULL,[a, a],[],NULL,[1]
array_join(array(null), ','), array_join(array(1, null), ',', 'x'), array_join(array(null, '', 'b'), '-'), array_join(array('a'), null), array_join(cast(null as array<string>), ',') ==> ,1,x,-b,NULL,NULL
concat(array(1), array(2.5))::string, (array(1) || cast(null as array<int>))::string, reverse(array(1, null))::string, concat_ws('-', array('a', null), 'b', cast(null as array<string>)), concat_ws(null, array('a')) ==> [1.0, 2.5],NULL,[null, 1],a-b,NULL
concat(array(1), 'a') ==> error
# searching arrays
array_contains(array(1, null), 2), array_contains(array(1, null), 1), array_contains(array(1), 1.5), array_contains(array(1), cast(null as int)), array_position(array(1, null), 2), array_position(array('a', 'b'), 'b') ==> NULL,true,false,NULL,0,2
array_contains(array('1'), 1) ==> error
array_contains(array(1), null) ==> error
arrays_overlap(array(1, null), array(2)), arrays_overlap(array(), array(null)), arrays_overlap(array(1, null), array(1)), arrays_overlap(array(1), array(2)) ==> NULL,false,true,false
array_distinct(array(2, null, 1, 2, null))::string, array_union(array(1, null), array(null, 2))::string, array_intersect(array(1, null, 1), array(null, 1))::string, array_except(array(1, null, 1, 3), array(3))::string ==> [2, null, 1],[1, null, 2],[1, null],[1, null]
array_remove(array(1, null, 2), 1)::string, array_append(array(1), null)::string, array_prepend(array(1), 0)::string, array_append(cast(null as array<int>), 1)::string ==> [null, 2],[1, null],[0, 1],NULL
# collecting
select sort_array(collect_list(a))::string, sort_array(collect_set(a))::string, size(collect_list(a) filter (where a > 5)), size(array_agg(distinct a)) from values (2), (null), (1), (2) t(a) ==> [1, 2, 2],[1, 2],0,2
select a, size(collect_set(b) over (partition by a)), collect_list(b) over (partition by a order by b)::string from values (1, 1), (1, 2), (2, null) t(a, b) order by a, b ==> 1,2,[1]; 1,2,[1, 2]; 2,0,[]
select max(struct(a, b)).b, min(struct(a, b))::string, max(array(a, b))::string from values (1, 5), (2, null), (2, 1), (null, 3) t(a, b) ==> 1,{null, 3},[2, 1]
# structs and maps
select s.a, t.s.b.c, s['a'], struct(s.a, 1, 2 as z).col2, array(s).a::string from (select named_struct('a', 1, 'b', named_struct('c', 'x')) s) t ==> 1,x,1,1,[1]
select s.a, count(*) from values (named_struct('a', 1, 'b', 1)), (named_struct('a', 1, 'b', 2)) t(s) group by s.a ==> 1,2
select s.b from values (named_struct('a', 1, 'b', 1)) t(s) group by s.a ==> error
select t.s.a from values (named_struct('a', 1)) t(s) group by s order by s.a ==> 1
named_struct('a', 1).b ==> error
map('k', 1).k, map('k', 1)['x'], map(1, 2)['1'], element_at(map(1, 2), 1), map_contains_key(map(1, 2), 3), map()::string, map(1, null)::string ==> 1,NULL,2,2,false,{},{1 -> null}
map_keys(map(2, 'a', 1, 'b'))::string, map_values(map(2, 'a'))::string, map_entries(map(2, 'a'))[0].value, map_concat(map(1, 2), map(3, 4))::string, map_from_arrays(array(1), array('a'))::string, map_from_entries(array(struct(1, 'a')))::string ==> [2, 1],[a],a,{1 -> 2, 3 -> 4},{1 -> a},{1 -> a}
str_to_map('a:1,b,c:1:2')::string, str_to_map('a=1;b=', ';', '=')::string, str_to_map('')::string, str_to_map(null)::string ==> {a -> 1, b -> null, c -> 1:2},{a -> 1, b -> },{ -> null},NULL
map(1, 2, 1, 3) ==> error
map(cast(null as int), 2) ==> error
map(1, 2) = map(1, 2) ==> error
cast(array('1', 'x') as array<int>)::string, cast(struct(1, '2') as struct<b: string, a: int>).a, cast(map('a', '1') as map<string, int>)['a'], cast(array(array(1)) as array<array<string>>)::string ==> [1, null],2,1,[[1]]
cast(array(1) as int) ==> error
select to_json(struct(*)), to_json(arrays_zip(l, array(1, 2))), arrays_zip(l, cast(null as array<int>))::string from values (1, array('x')) t(a, l) ==> {"a":1,"l":["x"]},[{"l":"x","1":1},{"1":2}],NULL
# comparing
array(1, null) = array(1, null), array(1, null) < array(1, 2), array(1) < array(1, null), array(1) = array(1L), array(1) = array(), named_struct('a', 1) = named_struct('b', 1), array(1) = null ==> true,true,true,true,false,true,NULL
array(1) = array('1') ==> error
select a::string from (select a, row_number() over (order by a desc) n from values (array(1, 2)), (array(1, null)), (null), (array(1)) t(a)) order by n ==> [1, 2]; [1, null]; [1]; NULL
select count(*), count(distinct a) from (select a from values (array(1, null)), (array(1, null)), (array(1)), (null) t(a) group by a) ==> 3,2
coalesce(cast(null as array<int>), array(1.5))::string, if(true, struct(1 as a), struct(2.5 as A)).a ==> [1.5],1.0
if(true, struct(1 as a), struct(2 as b)).a ==> unsupported
# lambdas
transform(array(1, 2), (x, i) -> x * 10 + i)::string, filter(array(1, null, 3), x -> x > 1)::string, transform(array(struct(1 as a)), x -> x.a)::string, transform(array(array(1)), x -> transform(x, y -> y + size(x)))::string ==> [10, 21],[3],[1],[[2]]
exists(array(1, null), x -> x > 1), exists(array(2, null), x -> x > 1), forall(array(1, null), x -> x > 0), forall(array(0, null), x -> x > 0), forall(array(), x -> false), exists(cast(null as array<int>), x -> true) ==> NULL,true,NULL,false,true,NULL
aggregate(array(1, 2), 0, (a, x) -> a + x), aggregate(array('ab', 'c'), 0, (a, x) -> a + length(x), a -> a * 2), aggregate(array(1, null), 0, (a, x) -> a + x), aggregate(cast(null as array<int>), 0, (a, x) -> a, a -> 1) ==> 3,6,NULL,NULL
aggregate(array(1.5), 0, (a, x) -> a + x) ==> error
zip_with(array(1, 2), array(5), (a, b) -> a + b)::string, map_filter(map(1, 2, 3, 4), (k, v) -> k > 1)::string, transform_values(map(1, 2), (k, v) -> k + v)::string ==> [6, null],{3 -> 4},{1 -> 3}
select a + 1, transform(array(1), a -> a + 1)::string, transform(array(1), x -> x + t.a + sum(b))::string from values (5, 1) t(a, b) group by a + 1, a ==> 6,[2],[7]
select a from values (1), (2) t(a) where exists (select 1 from values (array(2)) u(l) where exists(l, x -> x = t.a)) ==> 2
# reading parts of JSON
select get_json_object(j, '$.a') from values ('{"a":1.50}'), ('{"a":1e2}'), ('{"a":null}'), ('{"a":"null"}'), ('{"a":1} x'), ('{"a":1,'), ('{"a":1,"a":2}'), ('{"a":{"b": 1.50, "c":"\\u00e9"}}'), ('[{"a":1}]'), ('{"a":1,}'), ('{"a":"x,}"}'), (''), (null), ('oops'), ('{a:1}'), ('{"A":1}'), ('{"a":true}'), ('{"a":[1], "b":') t(j) ==> 1.5; 100.0; NULL; null; 1; NULL; 1; {"b":1.5,"c":"é"}; NULL; NULL; x,}; NULL; NULL; NULL; NULL; NULL; true; NULL
get_json_object('{"a":[null]}', '$.a[0]'), get_json_object('{"a b":[1,{"c":"x"}]}', '$[\'a b\'][1].c'), get_json_object('{"a":1}', 'a'), get_json_object('{"a":1}', '$.a.b'), get_json_object('[1]', '$[3]') ==> null,x,NULL,NULL,NULL
get_json_object("{'a':1}", '$.a') ==> unsupported
get_json_object('{"a":"x\ny"}', '$.a') ==> unsupported
get_json_object('{"a":null,"a":2}', '$.a') ==> unsupported
get_json_object('{"a":100000000.5}', '$.a') ==> unsupported
json_array_length('[1,2] x'), json_array_length('{}'), json_array_length('[1,'), json_array_length('[1,]'), json_object_keys('{"b":1,"a":2}')::string, json_object_keys('[]')::string, json_array_length('') ==> 2,NULL,NULL,NULL,[b, a],NULL,NULL
select get_json_object(j, '$.l[*].a'), get_json_object(j, '$.l[*]') from values ('{"l":[{"a":"x"},{"a":null},{"a":[1]},3]}'), ('{"l":[{"a":"x"}]}'), ('{"l":[]}'), ('{"l":{"k":{"a":1}}}'), ('{"l":[null]}'), ('{"l":[[{"a":1}]]}'), ('x') t(j) ==> ["x",[1]],[{"a":"x"},{"a":null},{"a":[1]},3]; "x",{"a":"x"}; NULL,NULL; NULL,NULL; NULL,null; NULL,[{"a":1}]; NULL,NULL
# from_json and to_json
select from_json(j, 'a int, b string')::string from values ('x'), (''), (' '), ('null'), ('[{"a":1}]'), ('{"a":"1","b":2}'), ('{"a":1.0,"b":1.50}'), ('{"A":1}'), ('{"a":1,"b":'), ('{"a":1,"b":"x'), ('{"a":3000000000,"b":{"c": [1]}}'), ('{"a":1,}'), ('{"a":1} x'), (null), ('{"a":[1],"b":true}') t(j) ==> {null, null}; NULL; NULL; {null, null}; {null, null}; {null, 2}; {null, 1.5}; {null, null}; {null, null}; {null, null}; {null, {"c":[1]}}; {null, null}; {1, null}; NULL; {null, true}
from_json('x', 'array<int>')::string, from_json('[1,null]', 'array<int>')::string, from_json('{"a":1}', 'array<struct<a:int>>')::string, from_json('{"a":1,"b":null}', 'map<string,string>')::string, from_json('{"s":{"x":"no","y":1},"b":1}', 's struct<x:int,y:int>, b int')::string, from_json('{"s":5,"l":5,"b":1}', 's struct<x:int>, l array<int>, b int')::string ==> NULL,[1, null],[{1}],{a -> 1, b -> null},{{null, 1}, 1},{null, null, 1}
from_json('{"a":"1.5","b":"1.5","c":2.555,"d":"2024-01-02","t":"2024-01-02T03:04:05Z","u":"2024-01-02 03:04:05","f":"true"}', 'a double, b decimal(5,2), c decimal(5,2), d date, t timestamp, u timestamp, f boolean')::string ==> {null, 1.50, 2.56, 2024-01-02, 2024-01-02 03:04:05, 2024-01-02 03:04:05, null}
from_json('[1,"a"]', 'array<int>')::string ==> unsupported
from_json('{"a":1,"a":2}', 'a int').a ==> unsupported
to_json(named_struct('a', null, 'b', array(1, null), 'c', map('k', null), 'd', 1.50, 'e', date'2024-01-01', 'f', timestamp'2024-01-01 01:02:03.456789', 'g', 'é"\n\u001f/', 'h', 1e0, 'i', struct(true))), to_json(array()), to_json(cast(null as array<int>)) ==> {"b":[1,null],"c":{"k":null},"d":1.50,"e":"2024-01-01","f":"2024-01-01T01:02:03.456Z","g":"é\"\n\u001F/","h":1.0,"i":{"col1":true}},[],NULL
# nested values in queries
select transform(sort_array(collect_list(struct(a, b))), x -> x.b)::string from values (3,1),(1,2) t(a,b) ==> [2, 1]
select array_contains(split((select 'a,b'), ','), 'a'), get_json_object((select '{"a":1}'), '$.a'), size(filter((select array(1)), x -> x > 0)) ==> error
select a from values (1),(2) t(a) where array_contains((select collect_set(b) from values (1) u(b)), a) ==> 1
select distinct split(a, ',')[0] from values ('a,b') t(a) order by 1 ==> a
select x::string from (select array(1) x union select array(1L) except select array(2)) ==> [1]
select trim(leading), trim(both) from values (' a', 'b ') t(leading, both) ==> a,b
select count(distinct a, b), count(distinct (a, b)), count(distinct struct(a,b)) from values (1,null),(1,2) t(a,b) ==> 1,2,2
select (1 as x) + 1 ==> error
select size(array(null)[0]) ==> -1
select array(null)[0], coalesce(array(null)[0], 'a'), filter(array(), x -> true)::string, transform(array(1), x -> null)::string ==> NULL,a,[],[null]
select timestamp_ntz'2024-01-01 00:00:00' + interval '1' day, date'2024-01-01' + interval '-1' day, date'2024-01-01' + interval -'1' day ==> 2024-01-02 00:00:00,2023-12-31,2023-12-31
select array_contains(array(date'2024-01-01'), '2024-01-01') ==> error
select array_contains(array(1.0), 1), array_contains(array(1e0), 1.0), array_position(array(double('nan')), double('nan')) ==> true,true,1
select array(1.5f) = array(1.5d), array(1) = array(1d), array(date'2024-01-01') = array(timestamp'2024-01-01') ==> true,true,true
select from_json('{"a":1}', 'STRUCT<a: INT>').a ==> 1
select map('a',1)[null], map('a',1)[cast(null as string)], element_at(array(1), cast(null as int)) ==> NULL,NULL,NULL
select struct(cast(a as string)).col1 from values (1) t(a) ==> 1
select lag(array(a)) over (order by a)::string, case when a = 1 then array(a) end::string, nullif(array(a), array(1))::string from values (1) t(a) ==> NULL,[1],NULL
select a in (array(1), array(2)), array(1) between array(0) and array(2), (array(1)) is null, struct(null) is null from values (array(1)) t(a) ==> true,true,false,false
select array_contains(split((select 'a,b'), ','), 'a'), get_json_object((select '{"a":1}'), '$.a') ==> true,1
array_append(array(1), 0.5) ==> unsupported: array_append
string(array(1)), size(array_append(array(1.5), 2.5)) ==> [1],2
select string_agg(typeof(1), ',') within group (order by DepotId) filter (where DepotId < 3) from Parcel.Depot ==> int,int
# failures in a window's key
select distinct count(*) over (partition by cardinality(map('a', DepotId, 'b', 2))) from Parcel.Depot ==> 7
select count(*) over (partition by cardinality(map(Country, DepotId))) from Parcel.Depot ==> error: cannot be NULL
`,
);
