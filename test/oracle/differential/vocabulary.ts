/** Splits at ` ¦ ` and at line ends. A `¶` stands for a line end within an entry. */
function choices(text: TemplateStringsArray, ...values: string[]): string[] {
  return String.raw(text, ...values)
    .trim()
    .split(/ ¦ |\n\s*/)
    .map((choice) => choice.replaceAll("¶", "\n"));
}

const LONG = "é".repeat(501);
const FLAGS = choices`true ¦ false ¦ yes ¦ Off ¦ ~ ¦ "true" ¦ 1`;
const NUMBERS = choices`0 ¦ 1 ¦ 3 ¦ 7 ¦ 100 ¦ 101 ¦ -1 ¦ 2.0 ¦ 0x2 ¦ true ¦ ~ ¦ 99999999999999999999`;
const COLUMNS = choices`Id ¦ Label ¦ Id, Label ¦ id ¦ Id, ¦ Id, Id ¦ [Id] ¦ 7 ¦ 1.5 ¦ Key ¦ Row signature ¦ ${LONG}`;
const PROSE = choices`Costs $$5. ¦ Costs $5. ¦ TBD ¦ $Parcel.Depot ¦ $Parcel.Event ¦ $Parcel.Depot[Id] ¦ $Parcel.Depot[No]
  $Files/Parcel.Raw ¦ $Tables/Parcel.Event ¦ $Warehouse/Ops/Parcel.Depot ¦ $Lakehouse/Land/Parcel.Event ¦ $Parcel.Rule
  $ Parcel . Depot ¦ $SemanticModel/Sales/Depot.Rule ¦ $Land.Event ¦ $_.Log ¦ $$$Parcel.Depot ¦ ${LONG.repeat(4)}`;

/** Values that are right, or nearly right, for each key. */
export const KEY_VALUES: Readonly<Record<string, readonly string[]>> = {
  Description: PROSE,
  Lineage: PROSE,
  Notes: PROSE,
  "Revision notes": choices`[2026-01-02 A., 2026-1-3 B.] ¦ [31/12/2026 A.] ¦ [13.13.2026 A.] ¦ [2026-01-02] ¦ []
    [2026/01/02 A., 02-01-2026 B.] ¦ ¶  - 2026-01-02: A. ¦ ¶  - 2026-02-31 A. ¦ 2026-01-02 A. ¦ [Made.] ¦ [٢٠٢٦-01-02 A.]`,
  Dependencies: choices`[] ¦ ~ ¦ [Parcel.Depot] ¦ [Parcel.Event] ¦ [Parcel . Event] ¦ [parcel.depot] ¦ [_.Log] ¦ [Parcel.Raw]
    [Parcel.Event, Parcel.Event] ¦ [A.B.C] ¦ Parcel.Depot ¦ [Parcel.Rule] ¦ [Tables/Parcel.Event] ¦ ["[Parcel].[Depot]"]`,
  Schema: choices`{Id: int} ¦ {Id: int, id: int} ¦ {Id: int, " Id": int} ¦ {Id: 1} ¦ {1: int} ¦ {} ¦ [Id] ¦ {Id: int, ${LONG}: int}
    {Id: int, Row_Insert_Datetime: int} ¦ {Id: int, Label: int, DepotId: int} ¦ {Id: ${LONG}}
    ${[1019, 1020, 1021, 1022].map((count) => `{Id: int${Array.from({ length: count }, (_, n) => `, c${n}: int`).join("")}}`).join("\n")}`,
  "Column notes": choices`{Id: Its id.} ¦ {id: Its id.} ¦ {Id: todo} ¦ {Id: $Parcel.Depot} ¦ {Id: ~} ¦ {} ¦ {${LONG}: A.} ¦ {Row signature: A.}`,
  "Primary key": COLUMNS,
  "Comparison columns": COLUMNS,
  Identity: COLUMNS,
  "Unique keys": choices`[Id] ¦ [Label] ¦ [Label, Label] ¦ ["Id, Label", "Label, Id"] ¦ [[Id]] ¦ [] ¦ Id ¦ [~] ¦ [7]`,
  "Not null": choices`[Id] ¦ [Label] ¦ [Label, Label] ¦ ["Id, Label"] ¦ [] ¦ Label ¦ [7] ¦ [ParcelKey]`,
  "Foreign keys": choices`[Id: "Parcel.Depot[Id]"] ¦ [Id: "Parcel.Event[Id]"] ¦ [Id: "Parcel.Depot[A, B]"] ¦ [Id: Parcel.Depot] ¦ []
    [Id: "$Parcel.Depot[Id]"] ¦ [Id: "Warehouse/Ops/Parcel.Depot[Id]"] ¦ [7: "Parcel.Depot[Id]"] ¦ [Id: "Files/Parcel.Raw[Id]"] ¦ [~: "Parcel.Depot[Id]"]`,
  "File key": choices`"*.csv" ¦ [a, "**/b"] ¦ [a, a] ¦ /a ¦ a/../b ¦ 'C:\a' ¦ [] ¦ _changes/a ¦ ${LONG} ¦ [${LONG.slice(2)}, ab]`,
  Incremental: FLAGS,
  Static: FLAGS,
  "Prohibit rebuild": FLAGS,
  "Has load procedure": FLAGS,
  "Delete percentage threshold": NUMBERS,
  "Update percentage threshold": NUMBERS,
  "Stability row threshold": NUMBERS,
  "Delta minReaderVersion": NUMBERS,
  "Delta minWriterVersion": NUMBERS,
  "Expected source": choices`Warehouse/Ops ¦ Lakehouse/Land ¦ Warehouse/Far ¦ warehouse/Ops ¦ SemanticModel/Sales ¦ Warehouse/ Ops`,
  "Expected SQL": choices`select 1 ¦ select 1; select 2; ¦ select * from Land.Event; ¦ select * from a.b.c; ¦ select * from _.Log
    print 1; ¦ select * from Parcel.No; ¦ set x = 1; select 1; ¦ "select 1\ngo"`,
  "Load mode": ["full"],
  "Test ID": ["~", "Parcel.Same"],
};

export const YAML_VALUES = choices`Plain words. ¦ yes ¦ y ¦ null ¦ "" ¦ ' ' ¦ 1e3 ¦ 1.e+3 ¦ 0o17 ¦ 017 ¦ 1_000 ¦ 12:30 ¦ .inf ¦ = ¦ << ¦ 0x_
  2026-01-02 ¦ 2026-02-31 ¦ 2026-1-2 3:04:05 ¦ a: b ¦ a:b ¦ a #b ¦ a#b ¦ - a ¦ -a ¦ ? a ¦ ?a ¦ :a ¦ @a ¦ %a ¦ [a ¦ a] ¦ [a] b ¦ {a}
  'it''s' ¦ "a" b ¦ "a"#b ¦ "\q" ¦ "\x41\_" ¦ "a¶b" ¦ 'a¶  b' ¦ a¶  b ¦ a¶  b: c ¦ |¶  a¶ b ¦ >-¶  a¶¶  b ¦ |2¶   a ¦ |#a¶  b ¦ | ¦ |0¶ a
  &a text ¦ &a.b text ¦ *a ¦ &a [*a] ¦ !!str 1 ¦ ! 1 ¦ !!int a ¦ !x a ¦ !!binary aGk= ¦ !!set {a} ¦ !!null a ¦ [a,¶b] ¦ [a?b] ¦ [a:] ¦ --- ¦ 日本語 😀`;

export const YAML_LINES = choices`# A comment. ¦ ¶ ¦ --- ¦ ... ¦ %YAML 1.1 ¦ <<: {Notes: Merged.} ¦ <<: [{Notes: A.}, {Notes: B.}] ¦ <<: a
  ? Notes¶: Explicit. ¦ "Notes": Quoted. ¦ Notes : Spaced. ¦ Notes:Tight. ¦ 1: a ¦ [a]: b ¦ : a ¦ - a ¦ &k Notes: *k ¦ Notes:¶- a ¦ =: a`;

export const CHARACTERS = Array.from(
  " \t\n\r\f\v\0\u001c\u007f\u0085\u00a0\u2028\ufeff\u200bé😀:#$'\"\\`-,.;*/()[]{}&!|>%@_0",
);

export const PREFIXES = [
  "\ufeff",
  "\ufeff\ufeff",
  "\n\n",
  " ",
  "\f",
  "\u00a0",
  "-- a\n",
  "# a\n",
  "/* a */\n",
  "r",
  "f",
  "b",
  "u",
  "pass\n",
  "# coding: nope\n",
];

export const STATEMENTS = choices`select a from Parcel.X ¦ select q.a, q.b from [Parcel].[X] q join "Parcel"."X" y on 1 = 1
  select a into #t from Parcel.X, Parcel.X ¦ with c as (select a from Parcel.X) select a from c ¦ (select 1) ¦ values (1) ¦ table Parcel.X
  with c as (select 1 a) insert into Parcel.X select a from c ¦ with c as (select 1 a) select a into #t from c
  select trim('x' from q.a) from ${"`Parcel` . `X`"} q cross apply Parcel.F(q.a) ¦ from Parcel.X select a
  select 1 union all¶select a from (select a from Parcel.X) z where a in (1, 2) ¦ insert into Parcel.X¶select 1 ¦ insert Parcel.X values (1)
  declare @n int = 1 ¦ set @n = 1 ¦ select @n = count(*) from Parcel.X ¦ if exists (select 1 from Parcel.X) print 'a;b'
  if 1 = 1¶select 1¶else¶select 2 ¦ begin select 1; end ¦ begin try¶set @n = 1;¶end try begin catch¶throw;¶end catch ¦ begin transaction
  update Parcel.X set a = 1 ¦ delete from Parcel.X ¦ merge into Parcel.X t using Parcel.X s on 1 = 1 when matched then delete
  drop table if exists #t ¦ exec('select 1') ¦ create table #t (a int) ¦ create or replace temp view v as select case when a then 1 end from Parcel.X
  select 1 from Parcel.X a where a.x is distinct from a.y ¦ select a.Print, a.go from Parcel.X a with (nolock) ¦ select 1 from sys.objects
  select 1 from Far.Parcel.X ¦ select 1 from Far.Parcel.${LONG} ¦ select 1 from Far.Parcel.[${LONG}] ¦ select 1 from delta.x, Far..X ¦ select 1 from _.Log
  select case when a = 1 then 'a\' else N'b' end from Parcel.X order by 1 ¦ select a[0] from Parcel.X lateral view explode(a) t as b, c.d
  select ${"(".repeat(30)}1${")".repeat(30)} ¦ select ${"(".repeat(120)}1${")".repeat(120)} ¦ select 1 where 1 in (${"1,".repeat(5100)}1) ¦ cache table Parcel.X ¦ go`;

export const VIEWS = choices`select 1;; ¦ ;with c as (select 1 a) select a from c ¦ select 1;¶go ¦ select 1¶GO ¦ select 1; /* a */ ¦ (select 1)
  with c (a) as (select 1) select a from c ¦ with c(a) as(select 1)select a from c ¦ with [c] as (select 1 a)¶-- Why.¶select a from c
  with c as (select 1 a), d as (select 1 a) /* Why. */ select a from d ¦ with recursive c as (select 1 a) select a from c
  with final as (select 1 a) select a from final ¦ with source as (select 1 a), c as (select 1 a) select a from c
  with c as (select 1 a) insert into t select a from c ¦ with c as (select 1 a) (select a from c) ¦ select(1) ¦ select 1 into #t ¦ exec a
  select ${"a + ".repeat(97)}a as b ¦ select ${"a + ".repeat(99)}a as b ¦ select ${"q.a + ' ' + ".repeat(60)}q.a ¦ select ${"a + 1, ".repeat(200)}a
  select ${"replace(".repeat(49)}a${", 'b', 'c')".repeat(49)} ¦ select ${"replace(".repeat(50)}a${", 'b', 'c')".repeat(50)} ¦ select 1 where ${"a = 1 or ".repeat(200)}a = 2`;

export const SQL_TOKENS = choices`; ¦ ( ¦ ) ¦ , ¦ . ¦ go ¦ GO 2 ¦ end ¦ begin ¦ case ¦ with ¦ into ¦ union ¦ all ¦ ' ¦ " ¦ [ ¦ ] ¦ 'a\' ¦ -- ¦ /* ¦ */ ¦ /*x*/
  /*+ h */ ¦ # ¦ from ¦ using ¦ join ¦ select ¦ select( ¦ q.set ¦ @go ¦ $$ ¦ lateral ¦ if ¦ as ¦ create ¦ declare ¦ ¶go¶ ¦ ´ ¦ :a ¦ 1e ¦ é ¦ ${"`"}`;

export const DAX_OPENINGS = choices`// a¶X ¦ -- a¶X ¦ /* a */ X ¦ /* a X ¦ evaluate ¦ Define ¦ Xs ¦ X( ¦ X_ ¦ Xé ¦ (X ¦ SELECT ¦ ;X ¦ // X ¦ EVALUATE {1} X`;

export const IMPORTS = choices`import os ¦ import Tables.Parcel__Event ¦ import Tables.Parcel__Event as e, os ¦ from Tables import Parcel__Event as e
  from Tables.Parcel__Event import * ¦ from Tables.Parcel__No import a ¦ from tables.Parcel__Event import a ¦ from Parcel__Event import a
  from Files import (Parcel__Raw,) ¦ from Files.Parcel__Event import a ¦ from Tables.Parcel__Event.more import a ¦ from Tables import *
  from . import Parcel__Event ¦ from .Parcel__Event import a ¦ from .Tables.Parcel__Event import a ¦ from ..Tables.Parcel__Event import a
  from ... import a ¦ from .. import a ¦ from lib.a__b import c ¦ from lib import a__b ¦ from os import a__b ¦ import a.b__c ¦ import a__b__c ¦ import _a__b
  import shortcuts ¦ from shortcuts import * ¦ from shortcuts import Archive, Far__Drop ¦ from shortcuts import No ¦ from .shortcuts import Ops__Depot
  from ..shortcuts import Ops__Depot as d ¦ from __future__ import annotations ¦ if False:¶    from Tables import Parcel__Event ¦ from os import a,`;

export const PYTHON = choices`class Helper: pass ¦ class Other(Table): pass ¦ class Other(weaver.View): pass ¦ if True:¶    class Other(Test): pass
  f(a=1, 2) ¦ f(**a, *b) ¦ f(**a, b) ¦ f(a=1, *b) ¦ f(a=1, a=2) ¦ f(a for a in b, 1) ¦ def f(a=1, b): pass ¦ def f(a=1, *, b): pass ¦ def f(*): pass
  def f(**a, b): pass ¦ def f(a, a): pass ¦ lambda a=1, b: 0 ¦ print "a" ¦ print >>a, b ¦ exec "a" ¦ a <> b ¦ a = 017 ¦ a = 00 ¦ a = 1L ¦ a = 1_ ¦ a = ur"b" ¦ a = ${"`b`"}
  try: pass¶except A, b: pass ¦ try: pass ¦ try: pass¶except* A: pass ¦ raise A, "b" ¦ return 1 ¦ a := 1 ¦ (a := 1) ¦ f() = 1 ¦ a + 1 = 2 ¦ del f() ¦ a, b += 1 ¦ None = 1
  a = "\N{nope" ¦ a = "C:\Users" ¦ a = r"C:\Users" ¦ a = "\xZ" ¦ a = b"é" ¦ a = b"a" "b" ¦ a = f"{b!r:>{c}}" ¦ a = f"{}" ¦ a = f"}" ¦ a = "b¶c" ¦ a = (1,¶  2) ¦ a = 1 + \¶  2
  a = 1 +¶2 ¦ a =¶1 ¦ if a: ¦ if a:¶pass ¦ if a:¶  b¶ c ¦ if a: b¶else: c ¦ match a:¶    case [1, *b]: pass ¦ with (a as b, c as d): pass ¦ a = 1; b = 2; ¦ class = 1 ¦ a.if ¦ a as b ¦ [a for a in b, c]`;

export const PYTHON_SHAPES: readonly (readonly [RegExp, readonly string[]])[] = [
  [
    /(?<=class \w+)\((\w+)\)/,
    choices`(weaver.$1) ¦ (Mixin, $1) ¦ ($1, View) ¦ (View) ¦ (($1)) ¦ ($1[int]) ¦ ($1()) ¦ (metaclass=$1) ¦ () ¦ (SparkSqlTable)`,
  ],
  [/class (\w+)/, choices`class $1s ¦ class _$1 ¦ @decorated¶class $1`],
  [
    /def (\w+)/,
    choices`async def $1 ¦ def _$1 ¦ @cached¶    def $1 ¦ def read(self): pass¶    def $1 ¦ read = None¶    def $1 ¦ async def $1(self): pass¶    def $1`,
  ],
  [
    /^"""(.*?)"""/s,
    choices`'''$1''' ¦ r"""$1""" ¦ ("""$1""") ¦ """$1""" "" ¦ """$1""".strip() ¦ """$1Notes: a\tb\x41""" ¦ """\$1""" ¦ """$1"""; a = 1`,
  ],
];
