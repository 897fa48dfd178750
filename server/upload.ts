import { createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Writable } from "node:stream";
import { TRPCError } from "@trpc/server";
import { UserError } from "@/core/errors";
import { MOST_UPLOAD_BYTES, UPLOAD_TOO_LARGE, UPLOADS } from "@/core/uploads";
import { unlessMissing, writeAside } from "@/engine/atomic";
import { resolvePath } from "@/engine/paths";
import { audit } from "@/prisma/audit";
import { respond } from "./http";
import { projectTitle, revisionOf } from "./project";
import type { Studio } from "./studio";

/** Streams a request's body into a project's uploads. A file that does not arrive whole never appears. */
export function upload(
  studio: Studio,
  projectId: string,
  parts: readonly string[],
  request: Request,
): Promise<Response> {
  return respond(async () => {
    await revisionOf(studio, projectId);
    const bytes = Number(request.headers.get("content-length") ?? Number.NaN);
    if (Number.isNaN(bytes)) throw new UserError("Send a Content-Length header.");
    if (bytes > MOST_UPLOAD_BYTES) throw new TRPCError({ code: "PAYLOAD_TOO_LARGE", message: UPLOAD_TOO_LARGE });

    const path = UPLOADS + parts.join("/");
    const destination = await resolvePath(path, studio.reach(projectId));
    const replaced = await unlessMissing(stat(destination));
    if (replaced?.isDirectory()) throw new UserError(`"${path}" is a folder.`);
    await writeAside(destination, async (draft) => {
      const file = createWriteStream(draft);
      await (request.body ?? new Blob().stream()).pipeTo(Writable.toWeb(file));
      if (file.bytesWritten !== bytes) throw new UserError("The upload was cut short.");
    });
    if (replaced) await audit(studio, `replaced "${path}" in ${await projectTitle(studio, projectId)}`);
    return Response.json({ path, bytes });
  });
}
