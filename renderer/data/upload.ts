import { Refusal } from "../../shared/refusal.ts";
import { backend } from "../backend/connection.ts";

const PART_BYTES = 3 * 2 ** 20;

/** Sends a file to the backend in parts, so that neither side holds it whole. Gives its upload's id. */
export async function upload(file: File, signal: AbortSignal, onProgress: (fraction: number) => void): Promise<string> {
  const id = crypto.randomUUID();
  let sent = 0;
  do {
    signal.throwIfAborted();
    await backend().sendUpload(id, await toBase64(file.slice(sent, sent + PART_BYTES), file.name));
    sent += PART_BYTES;
    onProgress(Math.min(1, sent / file.size));
  } while (sent < file.size);
  return id;
}

function toBase64(part: Blob, fileName: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("error", () =>
      reject(new Refusal("sample-unreadable", `${fileName} could not be read. Choose it again.`)),
    );
    reader.addEventListener("load", () => {
      const url = typeof reader.result === "string" ? reader.result : "";
      resolve(url.split(";base64,")[1] ?? "");
    });
    reader.readAsDataURL(part);
  });
}
