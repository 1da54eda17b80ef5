import { InvalidArgumentError, Option, type Command } from "commander";
import { CATALOGUE_TABLES, type CatalogueTable } from "../../../shared/workspace/model.ts";
import type { TestCommandOptions } from "../commands/workspace/test.ts";
import { requireRecentNode } from "../../backend/node-version.ts";
import { finish, trustOption, wholeNumber, workspaceOption } from "./declaring.ts";

const ROW_COUNT = wholeNumber(0, 1_000_000_000);

/** `build`, `load`, `test` and `catalogue`. */
export function declareWorkspace(program: Command): void {
  const inWorkspace = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addOption(workspaceOption())
      .addOption(trustOption())
      .hook("preAction", () => requireRecentNode(`selvedge ${name}`));

  selecting(inWorkspace("build", "check the project, and install what has changed in a workspace"))
    .option("--confirm <name>", "the Fabric workspace's name, to let the Build drop or rebuild data there")
    .action(async (_: unknown, command: Command) => {
      const { build } = await import("../commands/workspace/build.ts");
      finish(await build(command.optsWithGlobals()));
    });

  selecting(inWorkspace("load", "fill the installed Tables, in dependency order"))
    .option("--stale", "pass over each Table whose inputs are as they were at its last load")
    .action(async (_: unknown, command: Command) => {
      const { load } = await import("../commands/workspace/load.ts");
      finish(await load(command.optsWithGlobals()));
    });

  selecting(inWorkspace("test", "run the installed Assumptions and Tests on the loaded tables"))
    .option("--limit <n>", "the most rows to show of each result", ROW_COUNT, 1000)
    .addOption(new Option("--format <format>", "what to print (default: text)").choices(["text", "json", "junit"]))
    .action(async (_: unknown, command: Command) => {
      const options = command.optsWithGlobals<TestCommandOptions>();
      const { json, format = "json" } = options;
      if (json && format !== "json") command.error(`--json cannot be used with --format ${format}`);
      const { test } = await import("../commands/workspace/test.ts");
      finish(await test(options));
    });

  inWorkspace("catalogue", "print one of the catalogue's tables")
    .argument("<table>", CATALOGUE_TABLES.join(", "), catalogueTable)
    .option("--filter <text>", "only the rows that hold this text in any column, in any case")
    .option("--limit <n>", "the most rows to print (default: all)", ROW_COUNT)
    .action(async (table: CatalogueTable, _: unknown, command: Command) => {
      const { catalogue } = await import("../commands/workspace/catalogue.ts");
      finish(await catalogue(table, command.optsWithGlobals()));
    });
}

function selecting(command: Command): Command {
  return command
    .option("--item <item...>", "only these items, such as Warehouse/Ops")
    .option("--name <name...>", "only these objects, each an exact Schema.Object");
}

/** In any case, and as SQL would name it too: `_.Log`, or `[_].[Log]`. */
function catalogueTable(text: string): CatalogueTable {
  const name = text.replace(/^(?:_|\[_\])\./, "").replace(/^\[(.*)\]$/, "$1");
  const table = CATALOGUE_TABLES.find((one) => one.toLowerCase() === name.toLowerCase());
  if (table) return table;
  throw new InvalidArgumentError(`The catalogue's tables are ${CATALOGUE_TABLES.join(", ")}.`);
}
