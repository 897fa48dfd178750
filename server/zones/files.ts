import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import type { ReadableStream as NodeStream } from "node:stream/web";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { UserError } from "@/core/errors";
import { EXPORT_FORMATS } from "@/core/export-formats";
import { DELIVERY_FORMATS } from "@/core/grants";
import { landedName, MOST_SIGNATURE_BYTES, SIGNATURE_HEADER, SIGNATURE_SUFFIX } from "@/core/landing";
import { MOST_UPLOAD_BYTES } from "@/core/uploads";
import { unlessMissing } from "@/engine/atomic";
import { RawZone } from "@/engine/zones/raw";
import { UNRESTRICTED } from "@/engine/zones/restrict";
import { encodedSignature } from "@/engine/zones/signatures";
import { streamZone } from "@/engine/zones/stream";
import { UseCaseZones } from "@/engine/zones/use-case";
import { recordArrival } from "@/prisma/arrivals";
import { attachment, respond } from "../http";
import type { Studio } from "../studio";
import { found } from "../trpc";
import { shownArrival } from "./schemas";

// The routes of the zones that carry files, which procedures cannot.

/** Streams a request's body into the landing zone. A file that does not arrive whole leaves no trace. */
export function landFile(
  { db, workspace }: Studio,
  source: string,
  parts: readonly string[],
  request: Request,
): Promise<Response> {
  return respond(async () => {
    found(await db.landingSource.findUnique({ where: { name: source } }), "source");
    const name = landedName.parse(parts.join("/"));
    if (name.toLowerCase().endsWith(SIGNATURE_SUFFIX))
      throw new UserError(`Send a signature with its file, in base64, as the header ${SIGNATURE_HEADER}.`);
    const stated = Number(request.headers.get("content-length") ?? Number.NaN);
    if (Number.isNaN(stated)) throw new UserError("Send a Content-Length header.");
    if (stated > MOST_UPLOAD_BYTES)
      throw new TRPCError({ code: "PAYLOAD_TOO_LARGE", message: "A file can be at most 10 GB." });
    const signature = signatureIn(request);

    const kept = await new RawZone(workspace.root).keep(
      () => Readable.fromWeb((request.body ?? new Blob().stream()) as NodeStream),
      async (bytes) => {
        if (bytes !== stated) throw new UserError("The upload was cut short.");
      },
    );
    const via = request.headers.get("sec-fetch-site") === "same-origin" ? "upload" : "api";
    return Response.json(shownArrival(await recordArrival(db, { ...kept, source, name, via, signature })), {
      status: 202,
    });
  });
}

function signatureIn({ headers }: Request): string | null {
  const text = headers.get(SIGNATURE_HEADER)?.replace(/\s/g, "");
  if (!text) return null;
  const bytes = Buffer.from(text, "base64");
  if (!z.base64().safeParse(text).success || bytes.length > MOST_SIGNATURE_BYTES)
    throw new UserError(`${SIGNATURE_HEADER} must be a signature of at most ${MOST_SIGNATURE_BYTES} bytes, in base64.`);
  return encodedSignature(bytes);
}

/** The bytes that arrived, as they were. */
export function downloadArrival({ db, workspace }: Studio, id: string): Promise<Response> {
  return respond(async () => {
    const { name, checksum } = found(
      await db.arrival.findFirst({ where: { id, status: { not: "discarded" } } }),
      "arrival",
    );
    const file = found(await unlessMissing(open(new RawZone(workspace.root).path(checksum))), "file");
    const headers = {
      "Content-Type": "application/octet-stream",
      "Content-Length": String((await file.stat()).size),
      "Content-Disposition": attachment(name.split("/").at(-1) ?? name),
    };
    return new Response(Readable.toWeb(file.createReadStream()) as ReadableStream, { headers });
  });
}

const wanted = z.object({
  zone: z.string(),
  format: z.enum(DELIVERY_FORMATS).default("csv"),
  forMachines: z.stringbool().default(false),
});

/** A whole zone, for the studio's owner. */
export function downloadZone({ store, workspace }: Studio, request: Request): Promise<Response> {
  return respond(async () => {
    const { zone: name, ...options } = wanted.parse(Object.fromEntries(new URL(request.url).searchParams));
    const zone = found(await new UseCaseZones(workspace.root).find(name), "zone");
    const stream = await streamZone(store, { ...options, zone, terms: UNRESTRICTED }, request.signal);
    const headers = {
      "Content-Type": EXPORT_FORMATS[options.format].mediaType,
      "Content-Disposition": attachment(`${zone.name}.${options.format}`),
    };
    return new Response(Readable.toWeb(stream) as ReadableStream, { headers });
  });
}
