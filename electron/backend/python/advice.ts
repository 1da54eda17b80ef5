import type { MissingProgram } from "../../../shared/api/python.ts";
import { JAVA_MAJORS, PYTHON_MINORS } from "./versions.ts";

type Name = MissingProgram["name"];

const NEEDS: Readonly<Record<Name, string>> = {
  Python: `Python 3.${PYTHON_MINORS.oldest} to 3.${PYTHON_MINORS.newest}`,
  Java: `Java ${JAVA_MAJORS.oldest} or ${JAVA_MAJORS.newest}`,
};

const ON_LINUX: Readonly<Record<Name, string>> = {
  Python: '"sudo apt install python3 python3-venv" (Debian 12, Ubuntu 24.04 or later) or "sudo dnf install python3.12"',
  Java: '"sudo apt install openjdk-21-jre-headless" (17 on Debian 12) or "sudo dnf install java-21-openjdk-headless"',
};

const WAYS: Partial<Record<NodeJS.Platform, Readonly<Record<Name, string>>>> = {
  win32: {
    Python: '"winget install Python.Python.3.13", or from https://www.python.org/downloads/',
    Java: '"winget install Microsoft.OpenJDK.21", or from https://adoptium.net/',
  },
  darwin: {
    Python: '"brew install python@3.13", or from https://www.python.org/downloads/',
    Java: '"brew install openjdk@21", or from https://adoptium.net/',
  },
};

/** `found` tells what is there instead, as "Python 3.9 at /usr/bin/python3 is too old". */
export function missingProgram(name: Name, found: string | null, platform = process.platform): MissingProgram {
  const way = (WAYS[platform] ?? ON_LINUX)[name];
  return { name, advice: `Spark needs ${NEEDS[name]}, and ${found ?? "none was found"}. Install it with ${way}.` };
}
