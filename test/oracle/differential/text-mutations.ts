import type { Files } from "../../support/check-project.ts";
import { editFile, replaceOne, type Mutation, type Random } from "./mutation.ts";
import * as words from "./vocabulary.ts";

const DOCUMENT = /(?<!programmables)\/\w+(?:\.\w+\.(?:sql|dax)|__\w+\.py)$/;
const TABLE = /Parcel\.(?:Depot|Event|Parcel)\.sql$|Scan\.py$/;
const SQL = /(?<!programmables)\/[^/]+\.sql$/;
const PYTHON = /__\w+\.py$/;
const HEADER = /(?<=^(?:\/\*|""")\n).*?\n(?=\*\/|""")/s;
const BODY = /(?<=\n(?:\*\/|""")\n).*/s;
const FIELD = /^\w.*\n(?: .*\n)*/gm;

function inHeader(files: Files, random: Random, pattern: RegExp, replace: (match: string) => string): Files | null {
  return editFile(files, random, DOCUMENT, (text) =>
    text.replace(HEADER, (header) => replaceOne(header, random, pattern, replace)),
  );
}

function inBody(files: Files, random: Random, path: RegExp, pattern: RegExp, replace: (match: string) => string) {
  return editFile(files, random, path, (text) =>
    text.replace(BODY, (body) => replaceOne(body, random, pattern, replace)),
  );
}

function withKey(files: Files, random: Random, key: string, value: string, path = DOCUMENT): Files | null {
  const existing = new RegExp(`^${key}:.*\\n(?: .*\\n)*`, "m");
  return editFile(files, random, path, (text) =>
    text.replace(HEADER, (header) => `${header.replace(existing, "")}${key}: ${value}\n`),
  );
}

/** A statement over tables that the file's item has in most of the projects. */
function statement(random: Random, path: string): string {
  return random.pick(words.STATEMENTS).replaceAll("X", path.startsWith("Warehouse") ? "Depot" : "Event");
}

const MUTATIONS = {
  setKey(files, random) {
    const [key, values] = random.pick(Object.entries(words.KEY_VALUES));
    return withKey(files, random, key, random.pick(values), random.pick([DOCUMENT, TABLE, TABLE, TABLE]));
  },
  setKeyToAnything: (files, random) =>
    withKey(files, random, random.pick(Object.keys(words.KEY_VALUES)), random.pick(words.YAML_VALUES)),
  changeKnownKey: (files, random) =>
    inHeader(files, random, FIELD, (field) => {
      const key = field.replace(/:.*/s, "");
      return `${key}: ${random.pick(words.KEY_VALUES[key] ?? words.YAML_VALUES)}\n`;
    }),
  writeProse: (files, random) =>
    withKey(files, random, random.pick(["Description", "Notes"]), random.pick(words.YAML_VALUES)),
  changeValue: (files, random) => inHeader(files, random, /(?<=[:-] ).+/g, () => random.pick(words.YAML_VALUES)),
  removeKey: (files, random) => inHeader(files, random, FIELD, () => ""),
  repeatLine: (files, random) => inHeader(files, random, /.+\n/g, (line) => line + line),
  addYamlLine: (files, random) =>
    inHeader(files, random, FIELD, (field) => `${field}${random.pick(words.YAML_LINES)}\n`),
  changeKind: (files, random) =>
    inHeader(files, random, /^\w+(?= ID)/g, () => random.pick(["Table", "View", "Folder", "Test", "Assumption"])),
  respellWord: (files, random) =>
    inHeader(files, random, /\w+/g, (word) => random.pick([word.toUpperCase(), `"${word}"`, ` ${word} `, `${word}s`])),
  indentHeader: (files, random) =>
    inHeader(files, random, /.+/gs, (header) => header.replaceAll(/^(?=.)/gm, random.pick(["  ", "\t", " * "]))),
  addHeaderNoise: (files, random) => inHeader(files, random, /\b|$/gm, () => random.pick(words.CHARACTERS)),
  prefixFile: (files, random) => editFile(files, random, DOCUMENT, (text) => random.pick(words.PREFIXES) + text),
  changeLineEnds: (files, random) =>
    editFile(files, random, DOCUMENT, (text) => text.replaceAll("\n", random.pick(["\r\n", "\r\n", "\r", " \n"]))),
  addNoise: (files, random) =>
    editFile(files, random, DOCUMENT, (text) =>
      replaceOne(text, random, /(?:)/gu, () => random.pick(words.CHARACTERS)),
    ),
  dropCharacter: (files, random) =>
    editFile(files, random, DOCUMENT, (text) => replaceOne(text, random, /./gsu, () => "")),
  addConflict: (files, random) =>
    editFile(files, random, DOCUMENT, (text) =>
      replaceOne(text, random, /.+\n/g, (line) => `<<<<<<< HEAD\n${line}=======\n${line}>>>>>>> main\n`),
    ),
  replaceStatement: (files, random) =>
    editFile(files, random, /(?:assumptions|tests)\/.*\.sql$/, (text, path) =>
      text.replace(BODY, (body) => replaceOne(body, random, /[^;]+(?=;)/g, () => `\n${statement(random, path)}`)),
    ),
  addStatement: (files, random) =>
    editFile(files, random, SQL, (text, path) => {
      const added = statement(random, path) + random.pick([";\n", ";\n", "\n", " "]);
      return text.replace(BODY, (body) => random.pick([added + body, added + body, body + added]));
    }),
  replaceView: (files, random) =>
    editFile(files, random, /(?:Open|Latest)\.sql$/, (text) => text.replace(BODY, `${random.pick(words.VIEWS)}\n`)),
  addSqlComment: (files, random) =>
    inBody(files, random, SQL, /\s+/g, () => random.pick([" /* from a.b; */ ", " -- it's; go\n", "\n/* ( */\n"])),
  shoutSqlWord: (files, random) => inBody(files, random, SQL, /\b[a-z]+\b/g, (word) => word.toUpperCase()),
  delimitName: (files, random) =>
    inBody(files, random, SQL, /\b[A-Z]\w+/g, (name) =>
      random.pick([`[${name}]`, `"${name}"`, `\`${name}\``, ` ${name}\n`]),
    ),
  addSubquery: (files, random) =>
    editFile(files, random, SQL, (text, path) =>
      text.replace(BODY, (body) =>
        replaceOne(body, random, /\bselect /g, () => `select (${statement(random, path)}), `),
      ),
    ),
  restyleProse: (files, random) =>
    inHeader(files, random, /(?<=^(?:Description|Lineage): )[^>\n]+/gm, (prose) =>
      random.pick([`'${prose}'`, `>\n  ${prose}`, `|-\n    ${prose}\n`, `\n  ${prose}`, `${prose} # A comment.`]),
    ),
  addSqlToken: (files, random) =>
    inBody(files, random, SQL, /\s|\b/g, (gap) => gap + random.pick(words.SQL_TOKENS) + random.pick(["", " ", " "])),
  dropSqlToken: (files, random) => inBody(files, random, SQL, /\w+|\S/g, () => ""),
  changeSqlGap: (files, random) =>
    inBody(files, random, SQL, /\s+/g, () => random.pick(["\n", "\t", "/**/", " -- x\n", "\r\n", "\u00a0", ""])),
  prefixDax: (files, random) =>
    inBody(files, random, /\.dax$/, /^\w+/g, (word) => random.pick(words.DAX_OPENINGS).replace("X", word)),
  addImport: (files, random) =>
    inBody(files, random, PYTHON, /^(?=from|class)/gm, () => `${random.pick(words.IMPORTS)}\n`),
  addPython: (files, random) =>
    inBody(files, random, PYTHON, /^(?=class)|$(?!\n)/gm, () => `${random.pick(words.PYTHON)}\n`),
  reshapePython(files, random) {
    const [pattern, replacements] = random.pick(words.PYTHON_SHAPES);
    return editFile(files, random, PYTHON, (text) => text.replace(pattern, random.pick(replacements)));
  },
  reindentPython: (files, random) =>
    inBody(files, random, PYTHON, /^ *(?=\w)/gm, () => random.pick(["", " ", "  ", "    ", "\t", "        ", "\t\t"])),
  dropPythonToken: (files, random) => inBody(files, random, PYTHON, /\w+|\S|\n/g, () => ""),
} satisfies Record<string, Mutation>;

/** Changes within one document's text. */
export const TEXT_MUTATIONS: readonly Mutation[] = Object.values(MUTATIONS);
