import { Option, type Command } from "commander";
import { LOCAL_WORKSPACE } from "../../../shared/workspace/model.ts";
import type { PreviewCommandOptions } from "../commands/preview.ts";
import { fabricWorkspaceOption, finish, trustOption, wholeNumber } from "./declaring.ts";

/** `preview`. */
export function declarePreview(program: Command): void {
  const engines = ["duckdb", "spark", "fabric"];
  program
    .command("preview")
    .description("run Assumptions and Tests on the project's samples, or on Fabric")
    .argument("<path...>", "files, or folders of Assumptions and Tests")
    .addOption(
      new Option("--engine <engine>", "where they run; spark is the local Spark").choices(engines).default("duckdb"),
    )
    .option("--limit <n>", "the most rows to show of each result", wholeNumber(0, 1_000_000_000), 1000)
    .addOption(fabricWorkspaceOption())
    .option("--allow-writes", "on Fabric, run setup that may change more than temporary objects")
    .addOption(trustOption())
    .option("--run-tables", "first run the Python Tables and Folders that lack data (default, once trusted)")
    .option("--no-run-tables", "leave a check blocked where a Python Table lacks data")
    .option("--export <file>", "also write every row of one result to a .csv or .parquet file in the project")
    .option("--replace", "let --export replace a file")
    .action(async (paths: string[], _: unknown, command: Command) => {
      const options = command.optsWithGlobals<PreviewCommandOptions>();
      if (options.replace && options.export === undefined) command.error("--replace needs --export");
      const isRemote = options.engine === "fabric";
      if (isRemote && options.export !== undefined) command.error("--export cannot be used with --engine fabric");
      if (!isRemote && options.allowWrites) command.error("--allow-writes needs --engine fabric");
      if (!isRemote && (options.workspace ?? LOCAL_WORKSPACE) !== LOCAL_WORKSPACE) {
        command.error("--workspace needs --engine fabric");
      }
      const { preview } = await import("../commands/preview.ts");
      finish(await preview(paths, options));
    });
}
