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
[int]
($int {+; -; *; %; div} $int)
($int {+; -; *} $int)
($int {&; |; ^} $int)
($number div $number)
({-; +} $int)
{cast; try_cast}($any as {tinyint; smallint; int; bigint})
{int; bigint}($any)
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
[decimal]
($decimal {+; -; *; /; %} {$decimal; $int})
($int {+; -; *; /; %} $decimal)
(- $decimal)
{cast; try_cast}($any as decimal({10,2; 5,0; 18,6; 38,10; 3,3; 38,0}))
{abs; floor; ceil; round}($decimal)
round($decimal, #digits)
{mod; try_divide}($decimal, $decimal)
[float]
($float {+; -; *; /; %} $number)
({$int; $text} / $number)
(- $float)
{cast; try_cast}($any as {float; double})
double($any)
{abs; sign; signum; sqrt}($float)
round($float, #digits)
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
[date]
{cast; try_cast}({$time; $dated; $any} as date)
{date; to_date; last_day}({$time; $dated})
to_date($dated, #format)
($date {+; -} $small)
($date {+; -} interval {1; 13; -1} {day; month; year; week})
{add_months; date_add; dateadd; date_sub}($date, $small)
trunc($date, {'year'; 'MM'; 'week'; 'quarter'})
make_date({2024; 2023}, $small, {29; 31; $small})
[timestamp]
{cast; try_cast}({$time; $dated; $any} as {timestamp; timestamp; timestamp_ntz})
{timestamp; to_timestamp; try_to_timestamp}({$time; $dated})
{to_timestamp; try_to_timestamp}($dated, #format)
({$time; $dated} {+; -} interval {1; 25; -1} {second; minute; hour; day; month})
{timestampadd; dateadd}(#unit, $small, $time)
date_trunc({'year'; 'month'; 'week'; 'day'; 'hour'; 'second'}, $time)
[last]
{exp; ln; log; log10}($number)
{pow; power}($number, $small)
`;

/** Aggregates whose result does not depend on the order of rows. Each also serves as a window function. */
export const AGGREGATES = String.raw`
count({*; $any; distinct $any})
count_if($boolean)
{sum; avg; mean}({; ; distinct }{$tame; $decimal})
sum($int)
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
{first_value; first; last_value; last}($any){; ignore nulls}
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
  digits: list("0; 1; 2; -1; 5"),
  unit: list("year; quarter; month; week; day; hour; minute; second"),
  like: list(String.raw`'a%'; '%b%'; '_'; '%'; ''; 'a_'; '%\\%'; '% '; 'É'`),
  regex: list(String.raw`'a'; '^a.*c$'; '\\d+'; '\\s'; '[^a-z]'; 'b$'; '^\\w+$'; '(?i)A'; '.'; '^[0-9]{1,3}$'; 'x*'`),
  grouped: list(String.raw`'(\\d+)'; '([a-z])b?'; '^(.)'; '(x)?a'`),
  format: list("'yyyy-MM-dd'; 'dd/MM/yyyy'; 'yyyyMMdd'; 'yyyy-MM-dd HH:mm:ss'; 'yyyy-MM'; 'EEE d MMM yy'"),
};
