import { expect, test } from "vitest";
import { writesOf } from "../../../../shared/fabric/spark/writes.ts";

test.each([
  "select * from S.T",
  "with a as (select 1) select * from a",
  "(select 1) union all (select 2)",
  "select 'insert into t', `delete`, t.update from t -- merge into t",
  "select update, insert('abc', 1, 1, 'x'), transform(a, x -> x) from t",
  "select 1 /* a /* nested */ insert into t */",
  "create temp view v as select 1",
  "CREATE OR REPLACE GLOBAL TEMPORARY VIEW v (a) AS SELECT 1",
  "cache table c as select 1",
  "set spark.sql.session.timeZone = Europe/London",
  "declare variable n int default 1",
  "describe history S.T",
  "explain select 1",
  "refresh table S.T",
  "refresh 'Files/x'",
])("%s is harmless", (sql) => {
  expect(writesOf([sql])).toEqual([]);
});

test.each([
  "insert into S.T values (1)",
  "INSERT OVERWRITE DIRECTORY 'Files/x' using csv select 1",
  "with a as (select 1) insert into S.T select * from a",
  "with a as (select 1)insert/**/into S.T select * from a",
  "with a as (select 1) update `T` set x = 1",
  "with a as (select 1) delete from S.T",
  "with a as (select 1) merge into S.T using a on true when matched then delete",
  "from S.A insert into S.T select *",
  String.raw`with a as (select r'\') insert into S.T select '1'`,
  "with a as (select 1 /* /* */ ' */) insert into S.T select '1'",
  "with a as (select 1) update Überfracht set x = 1",
  "update S.T set a = 1",
  "truncate table S.T",
  "create table S.T as select 1",
  "create or replace view temp as select 1",
  "create temporary function f as 'a.B'",
  "replace table S.T as select 1",
  "alter table S.T drop column a",
  "drop table v",
  "drop view if exists v",
  "optimize S.T",
  "vacuum S.T",
  "refresh materialized lake view S.V full",
  "restore table S.T to version as of 1",
  "analyze table S.T compute statistics",
  "comment on table S.T is 'a'",
  "execute immediate 'drop table S.T'",
  "begin drop table S.T; end",
  "call system.anything()",
  "with a as (select 1) ${rest}",
  "select transform(a) using 'script' from t",
  "select `Reflect`('a.B', 'c')",
  "select 'never closed",
  "unheard of",
])("%s may write", (sql) => {
  expect(writesOf([sql])).toEqual([sql]);
});

test("a temporary view may be dropped once, and never written through", () => {
  const create = "create or replace temporary view v as select * from S.T";
  expect(writesOf([create, "insert into v values (1)", "drop view v", "drop view if exists v"])).toEqual([
    "insert into v values (1)",
    "drop view if exists v",
  ]);
  expect(writesOf(["create global temp view v as select 1", "drop view v"])).toEqual(["drop view v"]);
});
