import type { Database } from "better-sqlite3";
import { fileNameOf } from "../../../shared/document/names.ts";
import { renameDocument } from "../../../shared/document/rename.ts";
import type { Pipeline } from "../../../shared/pipeline/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { attachedTo } from "./attachments.ts";
import { languageOf, type Pinned } from "./pins.ts";
import { readVersion, writePin } from "./versions.ts";

const UNFINISHED = "status in ('running', 'paused', 'interrupted')";

/** Moves an Assumption's attachments and pins to its new id, wherever they can still run. Ended runs keep the old. */
export function followRename(database: Database, oldId: string, newId: string): void {
  const versionIds = `select max(id) from pipeline_version group by workspace, pipeline
    union select version_id from pipeline_run where ${UNFINISHED}`;
  for (const id of database.prepare<[], number>(versionIds).pluck().all()) {
    const { definition, pins } = readVersion(database, id);
    if (!attachedTo(definition).includes(oldId)) continue;
    const renamed = JSON.stringify(withRenamed(definition, oldId, newId));
    database.prepare("update pipeline_version set definition = ? where id = ?").run(renamed, id);
    database.prepare("delete from pipeline_pin where version_id = ? and assumption = ?").run(id, oldId);
    const pinned = pins.get(oldId);
    if (pinned) writePin(database, id, newId, renamePin(pinned, oldId, newId));
  }

  const plans = `select run, definition from pipeline_run join pipeline_plan using (run) where ${UNFINISHED}`;
  for (const { run, definition } of database.prepare<[], { run: string; definition: string }>(plans).all()) {
    const renamed = JSON.stringify(withRenamed(JSON.parse(definition) as Pipeline, oldId, newId));
    database.prepare("update pipeline_plan set definition = ? where run = ?").run(renamed, run);
  }
}

function withRenamed(definition: Pipeline, oldId: string, newId: string): Pipeline {
  const steps = definition.steps.map((step) => ({
    ...step,
    gates: step.gates.map((gate) => (gate.assumption === oldId ? { ...gate, assumption: newId } : gate)),
  }));
  return { ...definition, steps };
}

/** The pinned text takes the very edit that the file took, so that only what differed before differs now. */
function renamePin(pinned: Pinned, oldId: string, newId: string): Pinned {
  const language = languageOf(pinned);
  const [oldName, newName] = [nameOf(oldId), nameOf(newId)];
  const path = pinned.path.slice(0, pinned.path.lastIndexOf("/") + 1) + fileNameOf(newName, language);
  try {
    return { ...pinned, path, text: renameDocument(pinned.text, language, oldName, newName) };
  } catch (error) {
    // Text that cannot take the name still runs under its old one, and shows as behind.
    if (error instanceof Refusal) return pinned;
    throw error;
  }
}

function nameOf(id: string): string {
  return id.slice(id.lastIndexOf("/") + 1);
}
