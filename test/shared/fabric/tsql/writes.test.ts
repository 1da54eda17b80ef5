import { expect, test } from "vitest";
import { whereClause } from "../../../../shared/fabric/tsql/filter.ts";
import { findWrites } from "../../../../shared/fabric/tsql/writes.ts";

test.each([
  "insert S.T values (1)",
  "insert top (1) into T select 1",
  "update S.T set a = 1",
  "update t set a = 1 from S.T as t join #u as u on 1 = 1",
  "update #t set a = 1 from S.T as #t",
  "update #t set a = 1 from S.T [#t]",
  "delete t from S.T t where a is distinct from #u t",
  "delete [@t]",
  "delete #s.T",
  "delete #t output deleted.a into S.T",
  "merge S.T using #u on 1 = 1 when matched then update set a = 1 when not matched then insert values (1)",
  "select * into S.T from #t",
  "select * into ##t from #t",
  "truncate table S.T",
  "drop table if exists #a, S.T",
  "drop view S.V",
  "create table S.T (a int)",
  "create index i on S.T (a)",
  "create schema S",
  "alter table #t switch to S.T",
  "exec ('select 1')",
  "EXECUTE S.P",
  "S.Purge 1",
  "[sp_rename] 'a', 'b'",
  "copy into S.T from 'x'",
  "select next value for S.Q",
  "select * from openquery(far, 'x')",
  "use Other",
  "dbcc freeproccache",
])("%s is asked about", (sql) => {
  expect(findWrites(`${sql};\nselect 1 as N`)).toEqual([sql]);
});

test.each([
  ["with c as (select * from S.T) delete from c", ["delete from c"]],
  ["with #c as (select * from S.T) delete #c", ["delete #c"]],
  ["with a as (select 1 n), #c (n) as (select n from S.T) delete #c", ["delete #c"]],
  ["delete T select * from #t T", ["delete T"]],
  ["if 1 = 1 begin drop table S.T end", ["drop table S.T end"]],
  [String.raw`select 'a\' delete S.T --'`, ["delete S.T"]],
  ["select 1delete S.T", ["delete S.T"]],
  ["insert #t exec S.P", ["exec S.P"]],
  ["alter table S.T drop column a", ["alter table S.T"]],
  ["-- a\r'\ndelete S.T --'", ["-- a ' delete S.T --'"]],
])("%j is asked about as %j", (sql, writes) => {
  expect(findWrites(sql)).toEqual(writes);
});

test.each([
  "select 'delete S.T' as [drop], \"exec\" from S.T /* /* */ update S.T */ -- insert\r\n",
  "declare @t table (a int) insert into @t values (1) update @t set a = 2 delete from @t",
  "drop table if exists #a, [#b]; select * into #a from S.T; truncate table #a",
  "if object_id('tempdb..#t') is not null drop table #t",
  "create table #t (a int); create unique index i on #t (a); alter table #t drop column a",
  "update t set a = s.a from #t as t join S.T s on 1 = 1 delete top (1) t from #t t",
  "merge into #t using S.T on #t.a = 1 when matched then delete;",
  "select * from S.A inner merge join S.B on 1 = 1 option (use hint ('X'))",
  "select * from openrowset(bulk 'x.parquet') as f",
  ";with c as (select 1 as n) select * from c",
])("%j only reads", (sql) => {
  expect(findWrites(sql)).toEqual([]);
});

test.each([
  "1 = 1; select 2",
  "1 = 1) or (1 = 1",
  "(1 = 1",
  "a = 'b",
  "1 = 1 /*",
  "a in (select a from openquery(x, 'y'))",
])("%j is no filter", (filter) => {
  expect(() => whereClause(filter)).toThrow(/one condition|never closed/);
});

test("a filter keeps its text, and an empty one is none", () => {
  expect(whereClause("a = ';)' -- note")).toBe(" where (\na = ';)' -- note\n)");
  expect(whereClause(" -- nothing")).toBe("");
});
