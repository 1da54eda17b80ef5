import { Argument, type Command } from "commander";
import type { SignIn } from "../../../shared/api/fabric.ts";
import { fabricWorkspaceOption, finish } from "./declaring.ts";

const CONFIG = "a workspace's CONFIG.yml";
const METHODS: readonly SignIn["method"][] = ["azure-cli", "browser", "service-principal"];

/** `workspace` and its commands. */
export function declareFabric(program: Command): void {
  const workspace = program.command("workspace").description("set up the project's Fabric workspaces");
  workspace
    .command("list")
    .description("list the project's workspace configs, and which are marked as dev")
    .action(async () => {
      const { list } = await import("../commands/fabric/configs.ts");
      finish(await list(program.opts()));
    });

  workspace
    .command("create")
    .description("write a new workspace config")
    .argument("<config>", "its path in the project, such as dev.yml")
    .requiredOption("--name <name>", "the workspace's name in Fabric")
    .option("--catalogue <warehouse>", "the Warehouse that holds Weaver's catalogue")
    .option("--environment <name>", "the Fabric Environment that Python runs in")
    .option("--target <target...>", "ITEM=NAME, such as Warehouse/Ops=OpsDev (default: each item by its own name)")
    .action(async (config: string, _: unknown, command: Command) => {
      const { create } = await import("../commands/fabric/configs.ts");
      finish(await create(config, command.optsWithGlobals()));
    });

  workspace
    .command("dev")
    .description("mark a workspace as your own, which Build, Load and Test may change")
    .argument("<config>", CONFIG)
    .option("--revoke", "take the mark back")
    .action(async (config: string, _: unknown, command: Command) => {
      const { dev } = await import("../commands/fabric/configs.ts");
      finish(await dev(config, command.optsWithGlobals()));
    });

  workspace
    .command("test")
    .description("try each step of the connection, and name any that fails")
    .argument("[config]", CONFIG)
    .addOption(fabricWorkspaceOption())
    .action(async (config: string | undefined, _: unknown, command: Command) => {
      const { test } = await import("../commands/fabric/connection.ts");
      finish(await test(config, command.optsWithGlobals()));
    });

  workspace
    .command("sign-in")
    .description("show or choose the way to sign in to Fabric")
    .addArgument(new Argument("[method]").choices(METHODS))
    .option("--tenant <id>", "the workspace's tenant, where you are a guest in it")
    .action(async (method: SignIn["method"] | undefined, options: { tenant?: string }) => {
      const { signIn } = await import("../commands/fabric/connection.ts");
      finish(await signIn(method, options));
    });
}
