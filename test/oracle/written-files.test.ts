import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { HeaderFields } from "../../shared/document/header-fields.ts";
import { FIELDS } from "../../shared/document/header/field-values.ts";
import { editHeaderField, readHeaderFields } from "../../shared/document/header/form.ts";
import { strip } from "../../shared/document/header/prose.ts";
import type { ItemType, Language } from "../../shared/document/kinds.ts";
import { fileNameOf, nameRefusal } from "../../shared/document/names.ts";
import { renameDocument } from "../../shared/document/rename.ts";
import { writeAssumption } from "../../shared/document/write.ts";
import { applyEdits } from "../../shared/text.ts";
import { awkwardFields } from "../support/awkward-fields.ts";
import { describeWithWeaver, runPython, weaverCheck } from "../support/python.ts";
import { makeSmallProject, TABLES, writeProjectFile } from "../support/small-project.ts";

interface Form {
  readonly language: Language;
  readonly itemType: ItemType;
  readonly folder: string;
  readonly code: string;
}

interface File {
  readonly form: Form;
  readonly name: string;
  readonly fields: HeaderFields;
  readonly text: string;
}

const SEED = Number(process.env.SELVEDGE_SEED ?? 20260102);
const FILES_PER_FORM = 80;
const LAKEHOUSE = { itemType: "Lakehouse", folder: "Lakehouse/Landing/assumptions" } as const;
const FORMS: readonly Form[] = [
  { language: "tsql", itemType: "Warehouse", folder: "Warehouse/Ops/assumptions", code: "select Id from Parcel.Event" },
  { language: "spark", ...LAKEHOUSE, code: "select Id from Parcel.Event -- it's all;" },
  { language: "python", ...LAKEHOUSE, code: "return Parcel__Event(self).dataframe()" },
  {
    language: "dax",
    itemType: "SemanticModel",
    folder: "PowerBI/Reports/assumptions/Deliveries",
    code: "EVALUATE Service",
  },
];
const IMPORTS = ["from Tables.Parcel__Event import Parcel__Event"];

/** What an author or git may have made of a written file before it is edited. */
const LAYOUTS: readonly ((text: string) => string)[] = [
  (text) => text,
  (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  (text) => text.replace(/^(\/\*|""")\n/, "$1"),
  (text) => text.replace(/^[^]*?\n(?:\*\/|""")\n/, (header) => header.replace(/\n(?=.)/g, "\n    ")),
];

async function sampleInputs(form: Form, seed: number) {
  const pieces = fc.constantFrom("Rule", "é", "ß", "日本", "_", "1", " ", "#", "'", "$", "-", "[x]", "&", "😀");
  const names = fc
    .tuple(fc.constantFrom("Parcel", "Zürich", "_x", "12", "#a", "yes"), fc.array(pieces, { maxLength: 3 }))
    .map(([schema, object]) => `${schema}.${object.join("")}${form.language}`)
    .filter((name) => nameRefusal(name, form.language) === null);
  const fields = awkwardFields(form.language === "dax" ? [] : TABLES);
  const inputs = await fc.sample(fc.record({ name: names, fields }), { seed, numRuns: FILES_PER_FORM });
  return inputs.map((input, index) => ({ name: `${input.name}${index}`, fields: input.fields }));
}

const pathOf = ({ form, name }: File) => `${form.folder}/${fileNameOf(name, form.language)}`;

/** Weaver strips the blanks around each text. */
function meaningOf({ name, fields: { description, dependencies, notes, revisionNotes } }: File) {
  return {
    name,
    description: description.kind === "prose" ? strip(description.text) : null,
    dependencies: dependencies.kind === "listed" ? dependencies.names : dependencies.kind === "none" ? [] : null,
    notes: strip(notes) || null,
    revisionNotes: revisionNotes.map(({ date, text }) => ({ date, text: strip(text) })),
  };
}

async function readByWeaver(files: readonly File[]) {
  const root = makeSmallProject();
  for (const file of files) writeProjectFile(root, pathOf(file), file.text);
  const listing = JSON.stringify(files.map((file) => [pathOf(file), file.form.itemType]));
  const verdict = await weaverCheck(root);
  const output = verdict.ok ? await runPython(join(import.meta.dirname, "read-headers.py"), [root], listing) : "null";
  return { error: verdict.message, meanings: JSON.parse(output) };
}

async function writtenFiles(form: Form): Promise<File[]> {
  const body = { code: form.code, imports: IMPORTS, dependencies: null };
  return (await sampleInputs(form, SEED)).map((input) => ({
    form,
    ...input,
    text: writeAssumption({ language: form.language, ...input, body }),
  }));
}

async function editedFiles(form: Form): Promise<File[]> {
  const changes = await sampleInputs(form, SEED + 1);
  return (await writtenFiles(form)).map((file, index) => {
    const { name, fields } = changes[index]!;
    let text = LAYOUTS[index % LAYOUTS.length]!(file.text);
    for (const field of FIELDS) text = applyEdits(text, [editHeaderField(text, form.language, field, fields[field])]);
    return { form, name, fields, text: renameDocument(text, form.language, file.name, name) };
  });
}

describeWithWeaver("files that Selvedge writes", () => {
  test.each([
    ["new", writtenFiles],
    ["edited and renamed", editedFiles],
  ])("Weaver accepts %s files in every form, and reads what was typed", async (_, make) => {
    const files = (await Promise.all(FORMS.map(make))).flat();
    expect(files).toHaveLength(FORMS.length * FILES_PER_FORM);
    expect(files.map(({ text, form }) => readHeaderFields(text, form.language))).toEqual(
      files.map((file) => file.fields),
    );
    expect(await readByWeaver(files)).toEqual({ error: null, meanings: files.map(meaningOf) });
  });

  test.each(FORMS)("Weaver does look at the folder for $language", async (form) => {
    const file = (await writtenFiles(form))[0]!;
    const { error } = await readByWeaver([{ ...file, text: file.text.replace("Description:", "Summary:") }]);
    expect(error).toContain("Summary");
  });
});
