import type { CataloguePage, CatalogueTable } from "../../../../shared/workspace/model.ts";
import { EXIT, type Outcome } from "../../outcome.ts";
import { catalogueLines } from "../../output/catalogue-lines.ts";
import { withWorkspace, type WorkspaceOptions } from "../../with-workspace.ts";

interface CatalogueOptions extends WorkspaceOptions {
  readonly filter?: string;
  readonly limit?: number;
}

/** Prints one of the catalogue's tables: every row, unless asked for fewer. */
export function catalogue(table: CatalogueTable, options: CatalogueOptions): Promise<Outcome> {
  return withWorkspace(options, async ({ workspace }) => {
    const page = await workspace.catalogue({ table, filter: options.filter ?? "", limit: options.limit ?? null });
    return {
      exitCode: EXIT.ok,
      json: { rows: recordsOf(page), hasMore: page.hasMore },
      lines: () => catalogueLines(table, page, process.stdout.isTTY ? process.stdout.columns : Infinity),
    };
  });
}

function recordsOf({ columns, rows }: CataloguePage): object[] {
  return rows.map((row) =>
    Object.fromEntries(
      columns.map(({ name, family }, index) => {
        const cell = row[index] ?? null;
        return [name, cell !== null && family === "number" ? Number(cell) : cell];
      }),
    ),
  );
}
