import { Option, type Command } from "commander";
import type { PreviewCommandOptions } from "../commands/preview.ts";
import { finish, trustOption, wholeNumber } from "./declaring.ts";

/** `preview`. */
export function declarePreview(program: Command): void {
  const engines = ["duckdb", "spark", "fabric"];
  program
    .command("preview")
    .description("run Assumptions and Tests on the project's samples")
    .argument("<path...>", "files, or folders of Assumptions and Tests")
    .addOption(new Option("--engine <engine>", "where Spark SQL runs").choices(engines).default("duckdb"))
    .option("--limit <n>", "the most rows to show of each result", wholeNumber(0, 1_000_000_000), 1000)
    .addOption(trustOption())
    .option("--run-tables", "first run the Python Tables and Folders that lack data (default, once trusted)")
    .option("--no-run-tables", "leave a check blocked where a Python Table lacks data")
    .option("--export <file>", "also write every row of one result to a .csv or .parquet file in the project")
    .option("--replace", "let --export replace a file")
    .action(async (paths: string[], _: unknown, command: Command) => {
      const options = command.optsWithGlobals<PreviewCommandOptions>();
      if (options.replace && options.export === undefined) command.error("--replace needs --export");
      const { preview } = await import("../commands/preview.ts");
      finish(await preview(paths, options));
    });
}
