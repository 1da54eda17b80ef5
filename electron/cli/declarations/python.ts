import type { Command } from "commander";
import { finish } from "./declaring.ts";

/** `trust` and `spark`. */
export function declarePython(program: Command): void {
  program
    .command("trust")
    .description("let this project's code run on this machine, from now on")
    .option("--revoke", "take that back")
    .action(async (_: unknown, command: Command) => {
      const { trust } = await import("../commands/trust.ts");
      finish(await trust(command.optsWithGlobals()));
    });

  const spark = program.command("spark").description("look after the local Spark, which runs Python");
  spark
    .command("status")
    .description("say whether it is ready, or what it lacks")
    .action(async () => {
      const { sparkStatus } = await import("../commands/spark.ts");
      finish(await sparkStatus(program.opts()));
    });
  spark
    .command("setup")
    .description("install it in a private Python environment")
    .action(async () => {
      const { sparkSetup } = await import("../commands/spark.ts");
      finish(await sparkSetup(program.opts()));
    });
}
