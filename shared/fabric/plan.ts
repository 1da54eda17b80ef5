import { z } from "zod";

/** Every kind of action that Weaver 0.10 plans. Another may do anything, so a plan that holds one is not built. */
const ACTION_KINDS = [
  "create_schema",
  "create_shortcut",
  "build_folder",
  "build_table",
  "build_view",
  "build_procedure",
  "write_file",
  "drop_folder",
  "drop_table",
  "drop_view",
  "drop_shortcut",
  "drop_procedure",
  "delete_file",
  "prune_table",
  "prune_view",
  "prune_schema",
  "prune_folder",
  "materialise_mirror",
  "semantic_model",
  "semantic_catalogue",
  "semantic_readback",
  "report_definition",
  "report_readback",
  "await_table_shortcuts",
  "await_file_shortcuts",
  "await_endpoint_objects",
  "start_sql_endpoint_refresh",
  "await_sql_endpoint_refresh",
  "delete_catalogue_claims",
  "publish_catalogue",
  "publish_registry",
  "reconcile_runtime_state",
] as const;

const OPERATIONS = ["create", "refresh", "replace", "drop", "materialise"] as const;

const CHANGE = z.object({
  effect: z.enum(["add", "remove"]),
  object_kind: z.enum([
    "schema",
    "table",
    "view",
    "folder",
    "folder_schema",
    "file",
    "stored_procedure",
    "runtime_reference",
  ]),
  name: z.string(),
  classification: z.enum(OPERATIONS),
});

const ACTION = z.object({
  kind: z.enum(ACTION_KINDS),
  resource_node_id: z.string().nullable(),
  target_id: z.string(),
  classification: z.enum([...OPERATIONS, "mixed", "inspect", "update"]),
  destructive: z.boolean(),
  physical_changes: z.array(CHANGE),
  uncertainty: z.string().nullable(),
  table_shape: z.object({ authored_setup_deferred: z.boolean() }).nullable(),
});

const OBJECT = z.object({
  identity: z.string(),
  target_id: z.string(),
  classification: z.enum(["new", "changed", "impacted", "removed", "prohibited", "unchanged"]),
  is_validation: z.boolean(),
  selected_for_drop: z.boolean(),
});

const TARGET = z.object({
  id: z.string(),
  item_name: z.string(),
  logical_item_type: z.string(),
  logical_item_name: z.string(),
});

const PLAN = z
  .object({
    plan: z.object({ targets: z.array(TARGET) }),
    objects: z.array(OBJECT),
    actions: z.array(ACTION),
    destructive: z.boolean(),
    uncertain: z.boolean(),
    omitted_nodes: z.array(z.object({ node_id: z.string(), reason: z.string(), detail: z.string().nullish() })),
  })
  .refine(({ destructive, actions }) => destructive === actions.some((action) => action.destructive), {
    error: "its actions do not bear out whether it is destructive",
  })
  .refine(({ uncertain, actions }) => uncertain === actions.some((action) => action.uncertainty), {
    error: "its actions do not bear out whether it is uncertain",
  });

/** What `weaver build --dry-run --json` prints when it has a plan. */
export const DRY_RUN = z.object({ status: z.literal("succeeded"), dry_run: z.literal(true), preview: PLAN });

/** What one call of `weaver build` would do. */
export type Plan = z.infer<typeof PLAN>;
export type PlannedAction = z.infer<typeof ACTION>;
export type PlannedChange = z.infer<typeof CHANGE>;
export type PlannedObject = z.infer<typeof OBJECT>;

/** Whether an id is that of a deployed file or a procedure, which hold no rows. */
export function isCode(id: string): boolean {
  return /^[^/]+\/[^/]+\/(?:file|procedure):/.test(id);
}

/** Whether an id is that of the code that Weaver generates to run Assumptions and Tests. */
export function isValidationCode(id: string): boolean {
  return /^[^/]+\/[^/]+\/(?:file:_\/Load\/(?:assumptions|tests)\/|procedure:_\/(?:Assumption |Test |Test$))/.test(id);
}
