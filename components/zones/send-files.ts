import { UserError } from "@/core/errors";
import { MOST_SIGNATURE_BYTES, SIGNATURE_HEADER, SIGNATURE_SUFFIX } from "@/core/landing";
import { MOST_UPLOAD_BYTES, MOST_UPLOADS_AT_ONCE } from "@/core/uploads";
import { count } from "@/core/words";
import type { Incoming } from "../editor/uploader";

/** Sends files to a source, each with the `.sig` file that was chosen beside it. Gives how many were sent. */
export async function sendFiles(
  source: string,
  chosen: readonly Incoming[],
  onNext: (name: string) => void,
): Promise<number> {
  const byName = new Map(chosen.map(({ name, file }) => [name, file]));
  const files = chosen.filter(({ name }) => !name.endsWith(SIGNATURE_SUFFIX));
  checkChoice(files, byName);
  for (const { name, file } of files) {
    onNext(name);
    const signature = byName.get(name + SIGNATURE_SUFFIX);
    const bytes = signature && new Uint8Array(await signature.arrayBuffer());
    const response = await fetch(
      `/api/landing/sources/${source}/files/${name.split("/").map(encodeURIComponent).join("/")}`,
      {
        method: "PUT",
        headers: bytes && { [SIGNATURE_HEADER]: btoa(String.fromCharCode(...bytes)) },
        body: file,
      },
    );
    if (!response.ok) throw new UserError(`"${name}" was not sent. ${(await response.json()).message}`);
  }
  return files.length;
}

function checkChoice(files: readonly Incoming[], all: ReadonlyMap<string, File>): void {
  if (all.size === 0) throw new UserError("There are no files in what you chose.");
  if (files.length > MOST_UPLOADS_AT_ONCE)
    throw new UserError(`At most ${count(MOST_UPLOADS_AT_ONCE, "file")} can be sent at once.`);
  for (const [name, { size }] of all) {
    const isSignature = name.endsWith(SIGNATURE_SUFFIX);
    if (size > (isSignature ? MOST_SIGNATURE_BYTES : MOST_UPLOAD_BYTES))
      throw new UserError(
        `"${name}" is too large${isSignature ? " to be a signature" : ": a file can be at most 10 GB"}.`,
      );
    if (isSignature && !all.has(name.slice(0, -SIGNATURE_SUFFIX.length)))
      throw new UserError(`Choose "${name}" together with the file that it signs.`);
  }
}
