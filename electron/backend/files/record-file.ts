import { randomBytes } from "node:crypto";
import { readFile, rename } from "node:fs/promises";
import type { ZodType } from "zod";
import { explainingFailure, unlessMissing } from "./file-errors.ts";
import { writeAtomically } from "./write-atomically.ts";

/**
 * Reads one of Selvedge's own JSON files. One that is damaged, or that another version wrote, is renamed to
 * `<name>.<random>.unreadable` so that no later write replaces it, and counts as absent.
 */
export function readRecord<Value>(file: string, shape: ZodType<Value>): Promise<Value | null> {
  return explainingFailure(`read ${file}`, async () => {
    const text = await unlessMissing(readFile(file, "utf8"));
    if (text === null) return null;
    try {
      return shape.parse(JSON.parse(text));
    } catch {
      const aside = `${file}.${randomBytes(4).toString("hex")}.unreadable`;
      await rename(file, aside);
      console.warn(`Selvedge could not read one of its own files, and set it aside as ${aside}`);
      return null;
    }
  });
}

/** `version` lets a later Selvedge change the shape and still read what this one wrote. */
export function writeRecord<Value extends { readonly version: number }>(file: string, record: Value): Promise<void> {
  return writeAtomically(file, `${JSON.stringify(record, null, 2)}\n`);
}
