/**
 * What the generator writes, one form a line, under the family of its result. `$family` is any expression of that
 * family, `$number` and `$time` are of several, and `$same` is one family throughout the line. `#name` is one of
 * `LITERALS`, and `{a; b}` is a choice. A form under `same` serves every family. One under `last` is never nested,
 * as its last digits or its order may differ.
 */
export const SCALARS = String.raw`
[same]
case when $boolean then $same {; else $same; when $boolean then $same else $same} end
case $any when $any then $same else $same end
{coalesce; nvl; ifnull; nullif; greatest; least}($same, $same)
if($boolean, $same, $same)
nvl2($any, $same, $same)
decode($int, 1, $same, 2, $same{; , $same})
[int]
($int {+; -; *; %; div} $int)
($int {+; -; *} $int)
($int {&; |; ^} $int)
($number div $number)
({-; +} $int)
{cast; try_cast}($any as {tinyint; smallint; int; bigint})
{tinyint; smallint; int; bigint}($any)
abs($int)
round($int, #digits)
{floor; ceil; ceiling}({$int; $float})
{mod; pmod}($int, $int)
{length; len; char_length; character_length; octet_length}($text)
{instr; locate}($text, $text)
{year; quarter; month; weekofyear; day; dayofmonth; dayofweek; dayofyear; weekday; hour; minute; second}($time)
extract({year; quarter; month; week; day; dow; doy; hour; minute} from $time)
{date_part; datepart}({'year'; 'month'; 'doy'; 'hour'}, $time)
{datediff; date_diff}($time, $time)
{datediff; timestampdiff}(#unit, $time, $time)
unix_timestamp($time)
{nullifzero; zeroifnull; negative; positive}($int)
{try_add; try_subtract; try_multiply; try_mod}($int, $int)
bround($int, #digits)
factorial($small)
width_bucket($number, 0, 10, 5)
{shiftleft; shiftright; shiftrightunsigned}($int, $small)
{to_unix_timestamp; unix_timestamp}($dated{; , #format})
{unix_seconds; unix_millis; unix_micros}($timestamp)
unix_date($date)
timediff(#unit, $timestamp, $timestamp)
{crc32; bit_length; ascii}($text)
{hash; xxhash64}($any{; , $any})
{regexp_count; regexp_instr}($text, #regex)
{levenshtein; find_in_set}($text, $text)
{position; locate}($text, $text{; , $small})
position($text in $text)
{size; cardinality; array_size}({$ints; $words})
{size; cardinality}($map)
{array_min; array_max}($ints)
array_position($ints, $int)
{element_at; try_element_at; get}($ints, {1; -1; 2; 5})
$ints[$small]
{element_at; try_element_at}($map, $text)
$map[{'a'; $text}]
$struct.n
aggregate($ints, 0L, (total, x) -> total + x)
json_array_length($json)
bit_count($int)
reduce($ints, 0, (most, x) -> greatest(most, x), most -> most * 2)
[decimal]
($decimal {+; -; *; /; %} {$decimal; $int})
($int {+; -; *; /; %} $decimal)
(- $decimal)
{cast; try_cast}($any as decimal({10,2; 5,0; 18,6; 38,10; 3,3; 38,0}))
{abs; floor; ceil; round}($decimal)
round($decimal, #digits)
{mod; try_divide}($decimal, $decimal)
bround($decimal, #digits)
{try_add; try_subtract; try_multiply; try_mod; pmod}($decimal, {$decimal; $int})
{floor; ceil}($number, #digits)
try_to_number(a.numeral, {'999'; '9.9'; 'S9'; '9,999'})
to_number({'12'; '1.5'}, '99.9')
[float]
($float {+; -; *; /; %} $number)
({$int; $text} / $number)
(- $float)
{cast; try_cast}($any as {float; double})
{float; double}($any)
{abs; sign; signum; sqrt}($float)
round($float, #digits)
bround($float, #digits)
{rint; negative}($float)
{nanvl; pmod; try_divide; try_add}($float, $number)
months_between($time, $time)
{pi; e}()
[text]
{cast; try_cast}($any as string)
string($any)
($text || $any)
{upper; ucase; lower; lcase; trim; ltrim; rtrim; md5}($text)
{substring; substr}($text, $small{; , $small})
{left; right; repeat}($text, $small)
{lpad; rpad}($text, $small{; , $text})
replace($text, $text{; , $text})
translate($text, {'ab'; 'aé '}, {'x'; 'xyz'; ''})
sha2($text, 256)
{substring_index; split_part}($text, {','; 'a'; '-'}, {1; 2; -1})
concat($text, $any)
concat_ws({'-'; $text}, $text, $any)
regexp_extract($text, #grouped, {0; 1})
regexp_replace($text, #regex, {''; '-'})
date_format($time, #format)
typeof($any)
{dayname; monthname}($time)
from_unixtime({a.whole; $small}{; , #format})
current_timezone()
{sha; sha1; base64; hex; soundex; initcap; reverse; btrim}($text)
{hex; bin}($int)
conv({a.whole; a.numeral}, {10; 16}, {2; 16; 10})
format_number($number, {0; 2})
{format_string; printf}('%s: %05d', $text, a.whole)
{to_char; to_varchar}({$time, #format; $decimal, '999.99'})
regexp_substr($text, #regex)
btrim($text, $text)
trim({both; leading; trailing} $text from $text)
overlay($text, $text, $small{; , $small})
elt($small, $text, $text)
{space; chr; char}($small)
hex($binary)
string({$ints; $words; $map; $struct})
array_join($words, '-'{; , '?'})
concat_ws('-', $words)
$words[$small]
$struct.t
get_json_object($json, {'$.a'; '$.b'; '$.a.b[1]'; '$[0]'; '$'; '$.a[*]'})
to_json({$ints; $words; $map; $struct})
{mask; url_encode; url_decode; try_url_decode}($text)
{parse_url; try_parse_url}('https://a.example/' || {'p?q=1'; a.few; $text}, {'HOST'; 'PATH'; 'QUERY'; 'QUERY', 'q'})
[boolean]
($same {=; <>; <; <=; >; >=; <=>; is distinct from} $same)
($number {=; <; >=} $number)
($any {=; <; <=>} $any)
($same {; not} between $same and $same)
($same {; not} in ($same, $same{; , null}))
($any is {; not} null)
($boolean {and; or} $boolean)
(not $boolean)
($boolean is {true; not true; false})
($text {like; not like; ilike} {#like; #like; $text})
($text {rlike; regexp} #regex)
{rlike; regexp; regexp_like}($text, #regex)
{cast; try_cast}($any as boolean)
boolean($any)
{isnull; isnotnull}($any)
isnan($float)
{contains; startswith; endswith}($text, $text)
equal_null($same, $same)
($text {; not} like {any; all} (#like, #like))
array_contains({$ints, $int; $words, $text})
arrays_overlap($ints, $ints)
{exists; forall}($ints, x -> x > $int)
map_contains_key($map, $text)
({$ints = $ints; $ints < $ints; $struct = $struct})
luhn_check($text)
[date]
{cast; try_cast}({$time; $dated; $any} as date)
{date; to_date; last_day}({$time; $dated})
to_date($dated, #format)
($date {+; -} $small)
($date {+; -} interval {1; 13; -1} {day; month; year; week})
{add_months; date_add; dateadd; date_sub}($date, $small)
trunc($date, {'year'; 'MM'; 'week'; 'quarter'})
make_date({2024; 2023}, $small, {29; 31; $small})
try_to_date($dated{; , #format})
date_from_unix_date($small)
next_day($date, {'MO'; 'sunday'; 'x'})
[timestamp]
{cast; try_cast}({$time; $dated; $any} as {timestamp; timestamp; timestamp_ntz})
{timestamp; to_timestamp; try_to_timestamp}({$time; $dated})
{to_timestamp; try_to_timestamp}($dated, #format)
({$time; $dated} {+; -} interval {1; 25; -1} {second; minute; hour; day; month})
{timestampadd; dateadd}(#unit, $small, $time)
date_trunc({'year'; 'month'; 'week'; 'day'; 'hour'; 'second'}, $time)
{to_timestamp_ltz; to_timestamp_ntz}($dated{; , #format})
{timestamp_seconds; timestamp_millis; timestamp_micros}({a.whole; $small})
{make_timestamp; try_make_timestamp; make_timestamp_ltz}(2024, $small, 29, $small, 0, {0; 59.5; 60})
{make_timestamp_ntz; try_make_timestamp_ntz}(2023, $small, 29, 23, $small, {0; 59.5; 60})
{from_utc_timestamp; to_utc_timestamp}($timestamp, #zone)
convert_timezone(#zone, #zone, a.wall)
[binary]
{binary; unhex; unbase64}($text)
encode($text, 'UTF-8')
[ints]
array($int{; , $int; , $int, null})
{array_distinct; array_compact; sort_array; array_sort; reverse}($ints)
{array_union; array_intersect; array_except; concat}($ints, $ints)
{array_remove; array_append; array_prepend}($ints, $int)
array_repeat($int, $small)
slice($ints, {1; 2; -1; -5}, {0; 1; 3})
sequence($small, $small)
flatten(array($ints, $ints))
transform($ints, {x -> x + 1; (x, i) -> x * i})
filter($ints, x -> x > $int)
map_values($map)
from_json($json, 'array<int>')
zip_with($ints, $ints, (x, y) -> x + y)
[words]
split($text, {','; ''; #regex}{; , 2})
regexp_extract_all($text, #grouped{; , 0})
{array_distinct; sort_array}($words)
{map_keys($map); json_object_keys($json)}
[map]
map('a', $int, 'b', $int)
map_from_arrays(array('a', 'é'), array($int, $int))
map_filter($map, (k, v) -> v > 0)
transform_values($map, (k, v) -> v + 1)
map_from_entries(map_entries($map))
map_concat($map, map('c', $int))
[struct]
named_struct('n', $int, 't', $text)
struct($int as n, $text as t)
[last]
{exp; ln; log; log10; log2; asin; acos; atan; radians; degrees}($number)
{sin; cos; tan}($tame)
{atan2; log}($number, $number)
assert_true(a.id >= {0; 3})
if(a.id < {3; 99}, $any, raise_error('stop'))
str_to_map($text)
arrays_zip($ints, $words)
from_json($json, {'a int, b string'; 'a string'; 'a array<int>, c boolean'; 'map<string,string>'})
{pow; power}($number, $small)
`;

/** Aggregates whose result does not depend on the order of rows. Each also serves as a window function. */
export const AGGREGATES = String.raw`
count({*; $any; distinct $any})
count_if($boolean)
{sum; avg; mean}({; ; distinct }{$tame; $decimal})
{sum; try_sum; bit_and; bit_or; bit_xor}($int)
try_avg($tame)
median($tame)
{percentile; percentile_approx; approx_percentile}($tame, {0; 0.5; 0.9; 1})
{percentile_cont; percentile_disc}({0.25; 0.5}) within group (order by $tame {; desc})
mode() within group (order by $any)
{listagg; string_agg}($text, ',') within group (order by a.id)
approx_count_distinct(a.few)
sort_array({collect_list; collect_set; array_agg}({$int; $text}))
round({corr; covar_pop; covar_samp; regr_slope}($tame, $tame), 4)
{min; max}($any)
{min_by; max_by}($any, a.id)
{bool_and; every; bool_or; any; some}($boolean)
round({stddev; stddev_samp; std; stddev_pop; variance; var_samp; var_pop}($tame), 4)
`;

/** Functions that need a window with an order, and take no frame. */
export const RANKINGS = String.raw`
{row_number; rank; dense_rank; percent_rank; cume_dist}()
ntile({1; 3; 50})
{lag; lead}($same{; , 2; , 1, $same})
`;

/** Functions that pick a row of a frame. */
export const PICKS = String.raw`
{first_value; first; last_value; last; any_value}($any){; ignore nulls}
nth_value($any, 2){; ignore nulls}
`;

const list = (items: string) => items.split("; ");

/** Values that are written out. */
export const LITERALS: Record<string, string[]> = {
  int: list("0; 1; 2; 3; -1; 10; 100; 2147483647; 5L; 3000000000; 2Y; 7S"),
  decimal: list("0.0; 0.5; 1.5; -2.50; 100.0; 0.001; 1.1; 12345678901234567890.5"),
  float: list("0d; 1.5d; 1e3; -2.5e0; 0.1f; double('nan')"),
  text: list("''; ' '; 'a'; 'b'; 'A '; 'é'; '1'; '1.5'; ','; 'true'; '2024-02-29'"),
  boolean: list("true; false"),
  date: list("date '2024-02-29'; date '2024-01-31'; date '1970-01-01'"),
  timestamp: list("timestamp '2024-02-29 00:00:00'; timestamp '2024-01-31 12:30:00.5'"),
  small: list("0; 1; 2; 3; -1; -2; 12; a.few; a.few; a.few"),
  tame: list("a.few; a.tiny; a.little; a.price; a.rate"),
  dated: list("a.dated; a.dated; a.dated; '2024-02-29'; '2024-01-31 10:00:00'; '31/01/2024'"),
  json: list("a.json"),
  binary: list("binary(a.word); binary(a.accented)"),
  ints: list("array(a.few, a.whole, 1); array(a.few); array(2, 1, 2); if(a.flag, array(a.few, 3), null)"),
  words: list("split(a.word, ','); array(a.word, a.accented)"),
  map: list("map('a', a.few, 'b', 2)"),
  struct: list("named_struct('n', a.few, 't', a.word)"),
  zone: list("'UTC'; 'Europe/London'; 'Australia/Sydney'; '+05:30'"),
  digits: list("0; 1; 2; -1; 5"),
  unit: list("year; quarter; month; week; day; hour; minute; second"),
  like: list(String.raw`'a%'; '%b%'; '_'; '%'; ''; 'a_'; '%\\%'; '% '; 'É'`),
  regex: list(String.raw`'a'; '^a.*c$'; '\\d+'; '\\s'; '[^a-z]'; 'b$'; '^\\w+$'; '(?i)A'; '.'; '^[0-9]{1,3}$'; 'x*'`),
  grouped: list(String.raw`'(\\d+)'; '([a-z])b?'; '^(.)'; '(x)?a'`),
  format: list("'yyyy-MM-dd'; 'dd/MM/yyyy'; 'yyyyMMdd'; 'yyyy-MM-dd HH:mm:ss'; 'yyyy-MM'; 'EEE d MMM yy'"),
};
