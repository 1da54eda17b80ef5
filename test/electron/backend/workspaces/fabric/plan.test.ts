import { expect, test } from "vitest";
import { readReply } from "../../../../../electron/backend/workspaces/fabric/reply.ts";
import { lossesOf } from "../../../../../shared/fabric/plan-losses.ts";
import { DRY_RUN } from "../../../../../shared/fabric/plan.ts";

const TABLE = "Lakehouse/Landing/Tables/Parcel.Scan";
const TARGET = { id: "t", item_name: "LandingDev", logical_item_type: "Lakehouse", logical_item_name: "Landing" };
const ACTION = {
  kind: "build_table",
  resource_node_id: TABLE,
  target_id: "t",
  classification: "create",
  destructive: false,
  physical_changes: [],
  uncertainty: null,
  table_shape: null,
};
const OBJECT = {
  identity: TABLE,
  target_id: "t",
  classification: "changed",
  is_validation: false,
  selected_for_drop: true,
};

function printed(changes: object, overrides: object = {}): string {
  const action = { ...ACTION, ...changes };
  const flags = { destructive: action.destructive, uncertain: action.uncertainty !== null };
  const preview = {
    plan: { targets: [TARGET] },
    objects: [],
    actions: [action],
    omitted_nodes: [],
    ...flags,
    ...overrides,
  };
  return JSON.stringify({ status: "succeeded", dry_run: true, preview }, null, 2);
}

function removing(kind: string, id: string | null, objectKind: string): object {
  const change = { effect: "remove", object_kind: objectKind, name: "Old.One", classification: "drop" };
  return { kind, resource_node_id: id, classification: "drop", destructive: true, physical_changes: [change] };
}

function read(stdout: string) {
  return readReply({ code: 0, stdout, lastLines: ["Traceback"] }, DRY_RUN);
}

test.for([
  ["an unknown kind", printed({ kind: "truncate_table" }), '"truncate_table" is not expected'],
  ["an unknown classification", printed({ classification: "shrink" }), "actions.0.classification"],
  ["an object's unknown classification", printed({}, { objects: [{ ...OBJECT, classification: "moved" }] }), "moved"],
  ["a missing field", printed({ destructive: undefined }), "destructive"],
  ["an unexplained danger", printed({}, { destructive: true }), "whether it is destructive"],
  ["an unexplained doubt", printed({}, { uncertain: true }), "whether it is uncertain"],
  ["its end cut off", printed({}).slice(0, -2), "Traceback"],
  ["no content", "null", "cannot be understood"],
  ["a sign-in's failure", '{"error": {"message": "No credential worked"}}', "az login"],
] as const)("a plan with %s is no plan", ([, stdout, fault]) => {
  expect(read(stdout)).toEqual({ body: null, fault: expect.stringContaining(fault) });
});

test.for([
  ["a new table of unknown shape", printed({ uncertainty: "Later" }), []],
  ["what the project's Python printed first", `Hello\n${printed({})}`, []],
  ["a table's setup", printed({ table_shape: { authored_setup_deferred: true } }), [`run ${TABLE}`]],
  ["a table made over another", printed({ classification: "refresh" }), [`rebuild ${TABLE}`]],
  ["a drop that no action shows", printed({}, { objects: [OBJECT] }), [`rebuild ${TABLE}`]],
  ["a doubt about another kind", printed({ kind: "create_shortcut", uncertainty: "Later" }), [`run ${TABLE}`]],
  ["a danger in another kind", printed({ kind: "publish_registry", destructive: true }), [`drop ${TABLE}`]],
  ["a pruned folder", printed(removing("prune_folder", null, "folder")), ["prune Lakehouse/Landing/Files/Old.One"]],
  ["a validation's file", printed(removing("delete_file", "Lakehouse/L/file:_/Load/tests/A__B.py", "file")), []],
  [
    "a user's procedure",
    printed(removing("drop_procedure", "Warehouse/W/procedure:Old/Test One", "stored_procedure")),
    ["drop Warehouse/W/procedure:Old/Test One"],
  ],
] as const)("the losses of %s", ([, stdout, expected]) => {
  const { body } = read(stdout);
  expect(body && lossesOf(body.preview).map(({ action, id }) => `${action} ${id}`)).toEqual(expected);
});
