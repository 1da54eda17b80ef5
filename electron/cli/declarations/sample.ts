import type { Command } from "commander";
import type { PullOptions } from "../commands/sample/pull.ts";
import { fabricWorkspaceOption, finish, trustOption, wholeNumber } from "./declaring.ts";

const TABLE = "Schema.Object, its full id, its file, or a three-part outside name";
const ANSWER = "KEY=VALUE for the whole file, or COLUMN:KEY=VALUE";
const REPLACE = "replace a sample that is there, keeping a copy in the data folder";

/** `sample` and its commands. */
export function declareSample(program: Command): void {
  const sample = program.command("sample").description("give tables data to preview on, and look at it");
  sample
    .command("add")
    .description("copy a file in as a table's sample, if it reads as one")
    .argument("<table>", TABLE)
    .argument("<file>", "CSV, TSV, Parquet, JSON, JSON Lines or xlsx")
    .argument("[answer...]", ANSWER)
    .option("--replace", REPLACE)
    .action(async (table: string, file: string, answers: string[], _: unknown, command: Command) => {
      const { add } = await import("../commands/sample/add.ts");
      finish(await add(table, file, answers, command.optsWithGlobals()));
    });

  sample
    .command("generate")
    .description("write seeded rows that honour the declared types and keys")
    .argument("[table...]", TABLE)
    .option("--for <path...>", "for every table that these checks lack")
    .option("--rows <n>", "for each table", wholeNumber(1, 100_000), 100)
    .option("--seed <n>", "the same seed gives the same rows", wholeNumber(0, 2 ** 31 - 1), 1)
    .option("--replace", REPLACE)
    .addOption(trustOption())
    .action(async (tables: string[], options: { for?: string[] }, command: Command) => {
      if (tables.length === 0 && !options.for) command.error("name a table, or a check with --for");
      const { generate } = await import("../commands/sample/generate.ts");
      finish(await generate(tables, command.optsWithGlobals()));
    });

  sample
    .command("run")
    .description("run Python Tables and Folders on the local Spark, upstream first, and keep their results")
    .argument("<table...>", "Schema.Object, its full id, or its file")
    .addOption(trustOption())
    .action(async (tables: string[], _: unknown, command: Command) => {
      const { runTables } = await import("../commands/sample/run.ts");
      finish(await runTables(tables, command.optsWithGlobals()));
    });

  sample
    .command("profile")
    .description("show each column's nulls, distinct values and range, and any drift from the declaration")
    .argument("<table>", TABLE)
    .action(async (table: string) => {
      const { profile } = await import("../commands/sample/profile.ts");
      finish(await profile(table, program.opts()));
    });

  sample
    .command("settle")
    .description("remember how to read what is ambiguous in a table's sample")
    .argument("<table>", TABLE)
    .argument("<answer...>", ANSWER)
    .action(async (table: string, answers: string[]) => {
      const { settle } = await import("../commands/sample/settle.ts");
      finish(await settle(table, answers, program.opts()));
    });

  declarePull(sample);
}

function declarePull(sample: Command): void {
  sample
    .command("pull")
    .description("fetch rows from Fabric, and keep them outside the project")
    .argument("[table...]", TABLE)
    .option("--for <path...>", "all that these checks read")
    .option("--item <item...>", "all that these items hold or read")
    .option("--rows <n>", "the most of each table; a smaller one comes whole", wholeNumber(1, 1_000_000), 10_000)
    .option("--where <condition>", "only such rows of one table, in its own SQL")
    .addOption(fabricWorkspaceOption())
    .action(async (tables: string[], _: unknown, command: Command) => {
      const options = command.optsWithGlobals<PullOptions>();
      if (tables.length === 0 && !options.for && !options.item) {
        command.error("name a table, a check with --for, or an item with --item");
      }
      const { pull } = await import("../commands/sample/pull.ts");
      finish(await pull(tables, options));
    });

  sample
    .command("keep")
    .description("move a pulled sample into the project")
    .argument("<table>", TABLE)
    .option("--replace", REPLACE)
    .action(async (table: string, _: unknown, command: Command) => {
      const { keep } = await import("../commands/sample/pull.ts");
      finish(await keep(table, command.optsWithGlobals()));
    });

  sample
    .command("discard")
    .description("remove a pulled sample")
    .argument("<table>", TABLE)
    .action(async (table: string, _: unknown, command: Command) => {
      const { discard } = await import("../commands/sample/pull.ts");
      finish(await discard(table, command.optsWithGlobals()));
    });
}
