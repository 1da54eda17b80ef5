#!/usr/bin/env node
// Each command's code is imported when it runs, so that none loads another's dependencies.
import { existsSync } from "node:fs";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { Refusal } from "../../shared/refusal.ts";
import { errorCodeOf } from "../backend/files/file-errors.ts";
import { readVersion } from "../backend/installation.ts";
import type { CheckFormat } from "./commands/check.ts";
import type { NewOptions } from "./commands/new.ts";
import type { PreviewCommandOptions } from "./commands/preview.ts";
import { requireRecentNode } from "./node-version.ts";
import type { CommonOptions, Outcome } from "./outcome.ts";
import { printFailure, printOutcome } from "./output/print.ts";

// Read ahead of the parser, whose own complaints must be JSON too.
const asJson = process.argv.some(
  (word, index, words) =>
    word === "--json" || word === "--format=json" || (word === "json" && words[index - 1] === "--format"),
);

const program = new Command("selvedge")
  .description("Write and preview the data-quality checks (Assumptions) of a Weaver project.")
  .version(readVersion(), "--version", "print the version")
  .option("--project <dir>", "the project's folder (default: found from the working directory upward)")
  .option("--json", "print one JSON document")
  .argument("[dir]", "with no command: the project to open in the window")
  .exitOverride()
  .configureOutput({ outputError: () => {} })
  .configureHelp({ showGlobalOptions: true })
  .action(async (folder: string | undefined) => {
    const startRoot = await startRootOf("The window", folder);
    const { openWindow } = await import("./commands/window.ts");
    finish(await openWindow(startRoot));
  });

program
  .command("serve")
  .description("serve the window to a browser on this machine, and print its URL")
  .argument("[dir]", "the project to open")
  .option("--port <n>", "the port to listen on (default: any free one)", wholeNumberUpTo(65_535))
  .action(async (folder: string | undefined, { port = 0 }: { port?: number }) => {
    const startRoot = await startRootOf("selvedge serve", folder);
    const { serve } = await import("./commands/serve.ts");
    finish(await serve(startRoot, port));
  });

program
  .command("check")
  .description("list every problem in the project")
  .addOption(new Option("--format <format>", "(default: text, or json with --json)").choices(["text", "json", "sarif"]))
  .action(async ({ format = asJson ? "json" : "text" }: { format?: CheckFormat }, command: Command) => {
    if (asJson && format !== "json") command.error(`--json cannot be used with --format ${format}`);
    const { check } = await import("./commands/check.ts");
    printOutcome(await check(program.opts(), format), format !== "text");
  });

program
  .command("new")
  .description("write a new Assumption")
  .requiredOption("--item <item>", "Warehouse/X, Lakehouse/X or SemanticModel/X")
  .requiredOption("--id <name>", "its name, as Schema.Object")
  .requiredOption("--description <text>", "what it checks, or a $Schema.Object reference")
  .addOption(new Option("--query-file <file>", "the file that holds its body").conflicts(["template", "set"]))
  .option("--template <name>", "the template that writes its body")
  .option("--set <key=value...>", "a template's parameter; may be repeated")
  .addOption(new Option("--form <form>", "(default: by the query file, or the item)").choices(["sql", "python", "dax"]))
  .option("--expect <expectation>", "when it passes", "none")
  .action(async (_: unknown, command: Command) => {
    const { createNew } = await import("./commands/new.ts");
    finish(await createNew(command.optsWithGlobals<NewOptions>()));
  });

program
  .command("preview")
  .description("run Assumptions and Tests on the project's samples")
  .argument("<path...>", "files, or folders of Assumptions and Tests")
  .addOption(new Option("--engine <engine>", "where to run").choices(["duckdb", "spark", "fabric"]).default("duckdb"))
  .option("--limit <n>", "the most rows to show of each result", wholeNumberUpTo(1_000_000_000), 1000)
  .option("--trust", "trust the project's code; DuckDB needs no trust")
  .action(async (paths: string[], _: unknown, command: Command) => {
    const { preview } = await import("./commands/preview.ts");
    finish(await preview(paths, command.optsWithGlobals<PreviewCommandOptions>()));
  });

program.hook("preSubcommand", async (_, command) => {
  if (command.name() !== "new") return;
  const { templateHelp } = await import("./output/template-help.ts");
  command.addHelpText("after", templateHelp);
});

function finish(outcome: Outcome | null): void {
  if (outcome) printOutcome(outcome, asJson);
}

async function startRootOf(command: string, folder: string | undefined): Promise<string | null> {
  requireRecentNode(command);
  const { locateProject } = await import("./locate-project.ts");
  return locateProject(folder ?? program.opts<CommonOptions>().project);
}

function wholeNumberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

/** A mistyped command would otherwise be taken for a folder, and its options blamed. */
function explainUsage(error: unknown): unknown {
  const [first] = program.args;
  const commands = program.commands.map((command) => command.name());
  const command = commands.find((name) => name === first);
  if (first !== undefined && command === undefined && !first.startsWith("-") && !existsSync(first)) {
    return new Refusal(
      "usage",
      `"${first}" is neither a folder nor a command. The commands are ${commands.join(", ")}.`,
    );
  }
  if (!(error instanceof CommanderError)) return error;
  const complaint = error.message.replace(/^error: /, "");
  return new Refusal(
    "usage",
    `${complaint}\nRun "selvedge ${command === undefined ? "" : `${command} `}--help" for usage.`,
  );
}

// A reader such as `head` may leave early, which does not change the verdict.
process.stdout.on("error", (error) => {
  if (errorCodeOf(error) !== "EPIPE") throw error;
});

program.parseAsync().catch((error: unknown) => {
  const wasHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!wasHelp) printFailure(explainUsage(error), asJson);
});
