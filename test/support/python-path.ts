import { join } from "node:path";

const VENV = join(import.meta.dirname, "../../.tools/venv");

/** The Python that `npm test` sets up from test/oracle/requirements.txt. */
export const PYTHON = process.platform === "win32" ? join(VENV, "Scripts/python.exe") : join(VENV, "bin/python");
