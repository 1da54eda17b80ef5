import { strip } from "../document/header/prose.ts";
import { readYaml } from "../document/header/read.ts";
import { keyName, valueOf, YamlFault, type YamlMapping, type YamlValue } from "../document/header/yaml-value.ts";
import { positionAt } from "../text.ts";
import type { WorkspaceConfig } from "./config.ts";

/** A config, or why Weaver would refuse its file. */
export type ConfigReading =
  { readonly config: WorkspaceConfig; readonly fault: null } | { readonly config: null; readonly fault: string };

const KEYS = [
  "workspace",
  "catalogue",
  "environment",
  "targets",
  "mirror",
  "execution",
  "data_sources",
  "catalogue_dashboard",
];
const RUN_LIMITS = ["warehouse_concurrency", "spark_concurrency"];
const LIMITS = { run: RUN_LIMITS, build: [...RUN_LIMITS, "onelake_concurrency", "shortcut_concurrency"] };
const TARGET_TYPES = ["Lakehouse", "Warehouse", "SemanticModel", "Report"];
const SOURCE_TYPES = ["Lakehouse", "Warehouse"];

/** Reads a workspace config as Weaver does, except that a key given twice is a fault: which one counts is no place to guess. */
export function parseConfig(text: string): ConfigReading {
  const yaml = readYaml(text);
  if (!yaml.ok) return { config: null, fault: `Line ${positionAt(text, yaml.span.from).line}: ${yaml.message}` };
  try {
    return { config: readMapping(yaml.mapping), fault: null };
  } catch (error) {
    if (error instanceof YamlFault) return { config: null, fault: error.message };
    throw error;
  }
}

/** The text of a config's file. */
export function formatConfig({ workspace, catalogue, environment, targets }: WorkspaceConfig): string {
  const lines = [`workspace: ${spell(workspace)}`];
  if (catalogue !== null) lines.push(`catalogue: ${spell(catalogue)}`);
  if (environment !== null) lines.push(`environment: ${spell(environment)}`);
  const mapped = Object.entries(targets).map(([itemId, name]) => `  ${spell(itemId)}: ${spell(name)}`);
  if (mapped.length > 0) lines.push("", "targets:", ...mapped);
  return `${lines.join("\n")}\n`;
}

/** Whether YAML that Weaver would refuse was meant as a config, and not for another tool with a `workspace` key. */
export function resemblesConfig(path: string, text: string): boolean {
  if (/workspace[-_]config[^/]*$/i.test(path) || /^catalogue: +["']?Warehouse\//m.test(text)) return true;
  return /^workspace: +[^\s#{]/m.test(text) && /^(?:catalogue|targets|lakehouses|warehouses):/m.test(text);
}

function spell(text: string): string {
  if (/^[a-z](?:[\w/ -]*\w)?$/i.test(text) && !/^(?:y|n|yes|no|on|off|true|false|null)$/i.test(text)) return text;
  // YAML takes these for line breaks, or refuses them, where JSON leaves them bare.
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function readMapping(mapping: YamlMapping): WorkspaceConfig {
  requireKeys(mapping, KEYS, "The config");
  const workspace =
    valueOf(mapping, "workspace") ?? fail(mapping, "It names no Fabric workspace. Add workspace: NAME.");
  ifGiven(mapping, "mirror", checkMirror);
  ifGiven(mapping, "execution", checkExecution);
  ifGiven(mapping, "catalogue_dashboard", (value) => nameOf(value, "catalogue_dashboard"));
  checkDataSources(valueOf(mapping, "data_sources"));
  return {
    workspace: nameOf(workspace, "workspace"),
    catalogue: ifGiven(mapping, "catalogue", readCatalogue),
    environment: ifGiven(mapping, "environment", readEnvironment),
    targets: ifGiven(mapping, "targets", readTargets) ?? {},
  };
}

function readCatalogue(value: YamlValue): string {
  const [, name] = /^Warehouse\/(.*)$/s.exec(textOf(value, "catalogue")) ?? [];
  if (name === undefined) fail(value, "The catalogue is kept in a Warehouse. Write catalogue: Warehouse/NAME.");
  return `Warehouse/${nameOf(value, "catalogue", name)}`;
}

function readEnvironment(value: YamlValue): string {
  const parts = textOf(value, "environment").split("/");
  if (parts.length > 2) fail(value, "The environment has too many parts. Write NAME, or WORKSPACE/NAME.");
  return parts.map((part) => nameOf(value, "environment", part)).join("/");
}

function readTargets(value: YamlValue): Record<string, string> {
  const pairs = mappingOf(value, "targets").entries.map(({ key, value: target }) => {
    const itemId = itemIdOf(key, TARGET_TYPES);
    const what = `The target of ${itemId}`;
    if (target.kind === "mapping") requireKeys(target, ["name"], what);
    return [itemId, nameOf(target.kind === "mapping" ? (valueOf(target, "name") ?? target) : target, what)] as const;
  });
  return Object.fromEntries(pairs);
}

function checkMirror(value: YamlValue): void {
  const parts = strip(textOf(value, "mirror")).split("/");
  if (parts.length > 3 || parts.at(-2) !== "Warehouse") {
    fail(value, "The mirror is another catalogue. Write Warehouse/NAME, or WORKSPACE/Warehouse/NAME.");
  }
  for (const part of parts) nameOf(value, "mirror", part);
}

function checkExecution(value: YamlValue): void {
  const execution = mappingOf(value, "execution");
  requireKeys(execution, Object.keys(LIMITS), "execution");
  for (const [phase, keys] of Object.entries(LIMITS)) {
    ifGiven(execution, phase, (limits) => checkLimits(mappingOf(limits, phase), keys, `execution.${phase}`));
  }
}

function checkLimits(limits: YamlMapping, keys: readonly string[], what: string): void {
  requireKeys(limits, keys, what);
  for (const { key, value } of limits.entries) {
    if (value.kind !== "integer" || value.value < 1) {
      fail(value, `${what}.${keyName(key)} is not a count. Give a whole number, 1 or more.`);
    }
  }
}

/** Unlike the other keys, this one may not be left empty. */
function checkDataSources(value: YamlValue | undefined): void {
  for (const { key, value: source } of value ? mappingOf(value, "data_sources").entries : []) {
    const name = textOf(key, "A data source's name");
    if (!isBare(name)) fail(key, `The data source "${name}" needs a name with no space around it.`);
    itemIdOf(source, SOURCE_TYPES);
  }
}

function ifGiven<Value>(mapping: YamlMapping, key: string, read: (value: YamlValue) => Value): Value | null {
  const value = valueOf(mapping, key);
  return value === undefined || value.kind === "null" ? null : read(value);
}

function requireKeys({ entries }: YamlMapping, known: readonly string[], what: string): void {
  const key = entries.find((entry) => !known.includes(keyName(entry.key)))?.key;
  if (key) fail(key, `${what} has the key "${keyName(key)}", which Weaver refuses. Use only ${known.join(", ")}.`);
}

function itemIdOf(value: YamlValue, types: readonly string[]): string {
  const id = textOf(value, "An item");
  const [, type = "", name = ""] = /^(\w+)\/([^/\\.:]+)$/.exec(id) ?? [];
  if (types.includes(type) && isBare(name)) return id;
  return fail(value, `"${id}" is not an item. Write TYPE/NAME, where TYPE is one of ${types.join(", ")}.`);
}

function nameOf(value: YamlValue, what: string, text = textOf(value, what)): string {
  const name = strip(text);
  if (/^\.*$/.test(name)) fail(value, `${what} lacks a name. Give the one that it has in Fabric.`);
  const [refused] = /[/\\:*?"<>|]/.exec(name) ?? [];
  if (refused) fail(value, `${what} holds ${refused}, which Weaver refuses in a name. Remove it.`);
  return name;
}

function textOf(value: YamlValue, what: string): string {
  return value.kind === "text" ? value.text : fail(value, `${what} must be text. Give a name, in quotes if need be.`);
}

function mappingOf(value: YamlValue, what: string): YamlMapping {
  return value.kind === "mapping" ? value : fail(value, `${what} must hold keys. Write each as "key: value" below it.`);
}

function isBare(name: string): boolean {
  return name !== "" && name === strip(name);
}

function fail({ at }: YamlValue, message: string): never {
  throw new YamlFault("config", message, at);
}
