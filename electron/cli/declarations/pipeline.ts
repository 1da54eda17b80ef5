import type { Command } from "commander";
import { LOCAL_WORKSPACE } from "../../../shared/workspace/model.ts";
import { requireRecentNode } from "../../backend/node-version.ts";
import { finish, trustOption, wholeNumber, workspaceOption } from "./declaring.ts";

const NAME = "the pipeline, which is selvedge/pipelines/NAME.yml";
const RUN = 'the run, as "selvedge pipeline runs" lists it';
const ROW_COUNT = wholeNumber(0, 1_000_000_000);

/** `pipeline` and its commands, `activate` and `deactivate`. */
export function declarePipeline(program: Command): void {
  const pipeline = program.command("pipeline").description("deploy and run pipelines, whose gates run Assumptions");
  declareFiles(pipeline);
  declareDeployed(pipeline);
  declareRuns(pipeline);
  declareActivation(program, "activate", "let gates run an Assumption again");
  declareActivation(program, "deactivate", "keep gates from running an Assumption; Weaver's own Test still runs it");
}

function declareFiles(pipeline: Command): void {
  pipeline
    .command("list")
    .description("list the saved pipelines and their gates")
    .action(async (_: unknown, command: Command) => {
      const { list } = await import("../commands/pipeline/files.ts");
      finish(await list(command.optsWithGlobals()));
    });

  pipeline
    .command("new")
    .description("write a new pipeline")
    .argument("<name>", NAME)
    .option("--item <item>", "start from this item's dependency graph, with a step for each Table")
    .action(async (name: string, _: unknown, command: Command) => {
      const { create } = await import("../commands/pipeline/files.ts");
      finish(await create(name, command.optsWithGlobals()));
    });
}

function declareDeployed(pipeline: Command): void {
  const ofPipeline = (name: string, description: string): Command =>
    withState(pipeline, name, description).argument("<name>", NAME).addOption(workspaceOption());

  ofPipeline("deploy", "make a version of a pipeline, and pin the text of its Assumptions").action(
    async (name: string, _: unknown, command: Command) => {
      const { deploy } = await import("../commands/pipeline/deploy.ts");
      finish(await deploy(name, command.optsWithGlobals()));
    },
  );

  showingRows(ofPipeline("run", "run the deployed version; exits 0 succeeded, 1 failed, 3 paused")).action(
    async (name: string, _: unknown, command: Command) => {
      const { run } = await import("../commands/pipeline/run.ts");
      finish(await run(name, command.optsWithGlobals()));
    },
  );

  ofPipeline("runs", "list a pipeline's runs, the latest first").action(
    async (name: string, _: unknown, command: Command) => {
      const { runs } = await import("../commands/pipeline/runs.ts");
      finish(await runs(name, command.optsWithGlobals()));
    },
  );
}

function declareRuns(pipeline: Command): void {
  const descriptions = [
    ["resume", "go on with a paused or interrupted run, repeating no finished step"],
    ["abandon", "end a paused or interrupted run where it stands"],
    ["show", "show a run's steps and gates, and the rows that they found"],
  ] as const;
  for (const [name, description] of descriptions) {
    showingRows(withState(pipeline, name, description))
      .argument("<run>", RUN)
      .option("--workspace <name>", `refuse a run of any other workspace: ${LOCAL_WORKSPACE}, or a CONFIG.yml`)
      .action(async (run: string, _: unknown, command: Command) => {
        const commands = await import("../commands/pipeline/run.ts");
        finish(await commands[name](run, command.optsWithGlobals()));
      });
  }
}

function declareActivation(program: Command, name: "activate" | "deactivate", description: string): void {
  program
    .command(name)
    .description(description)
    .argument("<id>", "the Assumption, such as Warehouse/Ops/Parcel.Rule")
    .action(async (id: string) => {
      const { changeActivation } = await import("../commands/pipeline/activation.ts");
      finish(await changeActivation(id, name === "activate", program.opts()));
    });
}

/** A command that opens SQLite. */
function withState(pipeline: Command, name: string, description: string): Command {
  return pipeline
    .command(name)
    .description(description)
    .addOption(trustOption())
    .hook("preAction", () => requireRecentNode(`selvedge pipeline ${name}`));
}

function showingRows(command: Command): Command {
  return command.option("--limit <n>", "the most rows to show of each gate (default: 20, and in JSON all)", ROW_COUNT);
}
