/** Which code may import which. @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [
    {
      name: "no-cycles",
      comment: "Move what both files need into a third.",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    {
      name: "shared-is-pure",
      comment: "shared/ runs in the window and in the backend, so it imports neither.",
      severity: "error",
      from: { path: "^shared/" },
      to: { path: ["^(electron|renderer)/", "node_modules/(@types/)?(react|@duckdb|@parcel|better-sqlite3|ws/)"] },
    },
    {
      name: "node-only-in-electron",
      comment: "The window is sandboxed: it asks the backend.",
      severity: "error",
      from: { path: "^(shared|renderer)/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "renderer-imports-only-shared",
      comment: "The window reaches the backend through shared/api.",
      severity: "error",
      from: { path: "^renderer/" },
      to: { path: "^electron/" },
    },
    {
      name: "node-side-has-no-renderer",
      comment: "What both sides need belongs in shared/.",
      severity: "error",
      from: { path: "^electron/" },
      to: { path: "^renderer/" },
    },
    {
      name: "electron-only-in-its-shell",
      comment: "All else must run without Electron, in the browser host and on the command line.",
      severity: "error",
      from: { pathNot: "^electron/(main|preload)/" },
      to: { path: ["node_modules/electron/", "^electron($|/(main|preload)(/|$))"] },
    },
    {
      name: "backend-knows-no-host",
      comment: "A host hands the backend what it needs.",
      severity: "error",
      from: { path: "^electron/backend/" },
      to: { path: "^electron/cli/" },
    },
    {
      name: "product-has-no-test-code",
      comment: "test/ and scripts/ are not shipped.",
      severity: "error",
      from: {},
      to: { path: "^(test|scripts)/" },
    },
    {
      name: "imports-resolve",
      comment: "An import that cannot be followed would escape every other rule.",
      severity: "error",
      from: {},
      to: { couldNotResolve: true },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default", "types"] },
  },
};
