import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");

/** Each file, what it imports, and the rule that this breaks. */
const IMPORTS: readonly (readonly [file: string, imported: string, rule: string | null])[] = [
  ["shared/leaf.ts", "zod", null],
  ["renderer/leaf.tsx", "../shared/leaf.ts", null],
  ["electron/backend/leaf.ts", "node:fs", null],
  ["electron/cli/leaf.ts", "../backend/leaf.ts", null],
  ["electron/main/leaf.ts", "electron", null],
  ["electron/preload/leaf.ts", "electron", null],
  ["test/leaf.ts", "zod", null],
  ["shared/egg.ts", "./hen.ts", "no-cycles"],
  ["shared/hen.ts", "./egg.ts", null],
  ["shared/backend.ts", "../electron/backend/leaf.ts", "shared-is-pure"],
  ["shared/window.ts", "../renderer/leaf.tsx", "shared-is-pure"],
  ["shared/react.ts", "react", "shared-is-pure"],
  ["shared/node.ts", "node:path", "node-only-in-electron"],
  ["renderer/node.tsx", "node:path", "node-only-in-electron"],
  ["renderer/backend.tsx", "../electron/backend/leaf.ts", "renderer-imports-only-shared"],
  ["electron/cli/window.ts", "../../renderer/leaf.tsx", "node-side-has-no-renderer"],
  ["electron/backend/electron.ts", "electron", "electron-only-in-its-shell"],
  ["electron/cli/main.ts", "../main/leaf.ts", "electron-only-in-its-shell"],
  ["electron/backend/host.ts", "../cli/leaf.ts", "backend-knows-no-host"],
  ["shared/test.ts", "../test/leaf.ts", "product-has-no-test-code"],
  ["shared/lost.ts", "./nowhere.ts", "imports-resolve"],
];

test("each layering rule fires, even on an import of types, and allowed imports pass", () => {
  const tree = mkdtempSync(join(tmpdir(), "selvedge-layers-"));
  onTestFinished(() => rmSync(tree, { recursive: true }));
  symlinkSync(join(ROOT, "node_modules"), join(tree, "node_modules"), "junction");
  for (const [file, imported] of IMPORTS) {
    mkdirSync(dirname(join(tree, file)), { recursive: true });
    writeFileSync(join(tree, file), `import type { Thing } from "${imported}";\nexport type Other = Thing;\n`);
  }

  const cruiser = join(ROOT, "node_modules/dependency-cruiser/bin/dependency-cruiser.mjs");
  const options = ["--config", join(ROOT, ".dependency-cruiser.mjs"), "--output-type", "json"];
  const { stdout } = spawnSync(process.execPath, [cruiser, "shared", "electron", "renderer", ...options], {
    cwd: tree,
    encoding: "utf8",
  });
  const violations: { from: string; rule: { name: string } }[] = JSON.parse(stdout).summary.violations;
  expect(violations.map(({ from, rule }) => `${from}: ${rule.name}`).toSorted()).toEqual(
    IMPORTS.flatMap(([file, , rule]) => (rule ? `${file}: ${rule}` : [])).toSorted(),
  );
});
