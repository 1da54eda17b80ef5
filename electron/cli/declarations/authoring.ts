import { Option, type Command } from "commander";
import type { CheckFormat } from "../commands/check.ts";
import type { NewOptions } from "../commands/new.ts";
import { printOutcome } from "../output/print.ts";
import { AS_JSON, finish } from "./declaring.ts";

/** `check` and `new`. */
export function declareAuthoring(program: Command): void {
  program
    .command("check")
    .description("list every problem in the project")
    .addOption(
      new Option("--format <format>", "(default: text, or json with --json)").choices(["text", "json", "sarif"]),
    )
    .action(async ({ format = AS_JSON ? "json" : "text" }: { format?: CheckFormat }, command: Command) => {
      if (AS_JSON && format !== "json") command.error(`--json cannot be used with --format ${format}`);
      const { check } = await import("../commands/check.ts");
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
    .addOption(
      new Option("--form <form>", "(default: by the query file, or the item)").choices(["sql", "python", "dax"]),
    )
    .option("--expect <expectation>", "when it passes: none, rows:1..5, value:Total:gte:0 or unset", "none")
    .action(async (_: unknown, command: Command) => {
      const { createNew } = await import("../commands/new.ts");
      finish(await createNew(command.optsWithGlobals<NewOptions>()));
    });

  program.hook("preSubcommand", async (_, command) => {
    if (command.name() !== "new") return;
    const { templateHelp } = await import("../output/template-help.ts");
    command.addHelpText("after", templateHelp);
  });
}
