import { Halt } from "../../../../shared/preview/halt.ts";
import { inputById, inputKey, type Input } from "../../../../shared/preview/inputs.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import type { Selection } from "../../../../shared/workspace/model.ts";
import { selector } from "../../../../shared/workspace/selection.ts";
import type { Run } from "../../preview/run.ts";
import { referencesOf } from "../../preview/versions.ts";
import { listSampledOutside } from "../../tables/outside-names.ts";
import type { InstalledRun } from "./installed-run.ts";

/** The External names that the selected Views, Assumptions and Tests may read. A Table asks for its own as it loads. */
export async function externalsRead({ run, records }: InstalledRun, selection: Selection): Promise<Input[]> {
  const sampled = await listSampledOutside(run);
  if (sampled.length === 0 && ![...records.keys()].some((key) => key.startsWith("External/"))) return [];

  const readers = run.project.documents
    .filter(selector(selection))
    .filter(({ kind }) => kind !== "Table" && kind !== "Folder");
  // Python can work a name out as it runs, and Spark finds only those of two parts.
  const names = readers.some(({ language }) => language === "python") ? sampled : [];
  const inputs = [
    ...names
      .filter((name) => name.split(".").length === 2)
      .flatMap((name) => inputById(run.project, `External/${name}`) ?? []),
    ...readers.flatMap((document) => inputsOf(run, document)).filter(({ kind }) => kind === "External"),
  ];
  return [...new Map(inputs.map((input) => [inputKey(input), input])).values()];
}

/** None for a body that cannot be read, which is for Test to report. */
function inputsOf(run: Run, document: ProjectDocument): Input[] {
  if (document.language === "python" || document.language === "dax") return [];
  try {
    return referencesOf(run, document).map(({ input }) => input);
  } catch (error) {
    if (error instanceof Halt) return [];
    throw error;
  }
}
