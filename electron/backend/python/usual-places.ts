import { homedir } from "node:os";
import { join } from "node:path";

/** The folders in which installers leave programs. An app started from the Dock or a menu lacks the shell's PATH. */
export interface UsualPlaces {
  readonly python: readonly string[];
  readonly java: readonly string[];
}

/** A `*` stands for every folder at its level. */
export function usualPlaces(platform: NodeJS.Platform, variables: Readonly<Record<string, string>>): UsualPlaces {
  const inHome = (...paths: string[]): string[] => paths.map((path) => join(homedir(), path));
  if (platform === "win32") {
    const { LOCALAPPDATA = "", PROGRAMFILES = "", SYSTEMROOT = "" } = variables;
    const vendors = ["Microsoft", "Eclipse Adoptium", "Java", "Zulu", "Amazon Corretto"];
    return {
      python: [join(LOCALAPPDATA, "Programs/Python/*"), SYSTEMROOT, ...inHome("miniconda3", "anaconda3")],
      java: [...vendors.map((vendor) => join(PROGRAMFILES, vendor, "*/bin")), ...inHome(".jdks/*/bin")],
    };
  }
  const python = inHome(".local/bin", ".pyenv/versions/*/bin", ".local/share/uv/python/*/bin", "miniconda3/bin");
  const java = inHome(".sdkman/candidates/java/*/bin", ".jdks/*/bin");
  if (platform !== "darwin") {
    return { python: ["/usr/local/bin", "/usr/bin", ...python], java: ["/usr/lib/jvm/*/bin", ...java] };
  }
  const homebrew = ["/opt/homebrew", "/usr/local"];
  const bundles = "Library/Java/JavaVirtualMachines/*/Contents/Home/bin";
  return {
    python: [...homebrew.map((top) => `${top}/bin`), "/Library/Frameworks/Python.framework/Versions/*/bin", ...python],
    java: [
      `/${bundles}`,
      ...inHome(bundles),
      ...homebrew.flatMap((top) => [`${top}/opt/openjdk@21/bin`, `${top}/opt/openjdk@17/bin`]),
      ...java,
    ],
  };
}
