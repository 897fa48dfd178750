import { open } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { z } from "zod";
import { EXPORT_EXTENSIONS, EXPORT_FORMATS } from "@/core/export-formats";
import { writeTableFile } from "@/engine/formats/write-table-file";
import { withDatabase } from "@/engine/session";
import { attachment, respond } from "../http";
import type { Studio } from "../studio";
import { atTable, findTable } from "./find";

const wanted = atTable.extend({
  format: z.enum(EXPORT_EXTENSIONS).default("csv"),
  withOrigin: z.stringbool().default(false),
  forMachines: z.stringbool().default(false),
});

/** The file is written whole before its first byte is sent, so a failure is an error, never a short file. */
export function download({ store }: Studio, result: string, request: Request): Promise<Response> {
  return respond(async () => {
    const { format, ...options } = wanted.parse({ ...Object.fromEntries(new URL(request.url).searchParams), result });
    const table = await findTable(store, options);
    // An open file outlives its scratch folder.
    const file = await withDatabase(
      store,
      async (session) => {
        const path = join(session.scratch, "download");
        await writeTableFile(session, table, format, path, options);
        return open(path);
      },
      request.signal,
    );
    const headers = {
      "Content-Type": EXPORT_FORMATS[format].mediaType,
      "Content-Length": String((await file.stat()).size),
      "Content-Disposition": attachment(`${table.name}.${format}`),
    };
    return new Response(Readable.toWeb(file.createReadStream()) as ReadableStream, { headers });
  });
}
