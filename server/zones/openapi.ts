import type { generateOpenApiDocument } from "trpc-to-openapi";
import { EXPORT_FORMATS } from "@/core/export-formats";
import { DELIVERY_FORMATS } from "@/core/grants";
import { SIGNATURE_HEADER } from "@/core/landing";

type Paths = NonNullable<ReturnType<typeof generateOpenApiDocument>["paths"]>;

const text = { type: "string" } as const;
const format = { ...text, enum: [...DELIVERY_FORMATS] };
const forMachines = {
  name: "forMachines",
  in: "query",
  description: "CSV with formulas left as they are, and no byte order mark.",
  schema: { type: "boolean" },
} as const;
const rows = {
  description: "The rows, streamed. A failure on the way breaks the connection off.",
  content: Object.fromEntries(DELIVERY_FORMATS.map((name) => [EXPORT_FORMATS[name].mediaType, {}])),
};
const asReader = { security: [{ ReadToken: [] }] };
const unknownToken = { description: "The token is missing, unknown or revoked." };

export const READ_TOKEN_SCHEME = {
  ReadToken: { type: "http", scheme: "bearer", description: "A read token. It is good for `/delivery` alone." },
} as const;

/** The routes of the zones that are not procedures. */
export const ZONE_PATHS: Paths = {
  "/landing/sources/{source}/files/{path}": {
    put: {
      summary: "Send a file to the landing zone",
      parameters: [
        { name: "source", in: "path", required: true, schema: text },
        { name: "path", in: "path", required: true, schema: text },
        { name: SIGNATURE_HEADER, in: "header", description: "Its detached signature, in base64.", schema: text },
      ],
      requestBody: { content: { "application/octet-stream": {} } },
      responses: { 202: { description: "The arrival, which is checked with its batch." } },
    },
  },
  "/landing/arrivals/{arrivalId}/file": {
    get: {
      summary: "Download a version of a raw file, or a quarantined one, as it arrived",
      parameters: [{ name: "arrivalId", in: "path", required: true, schema: text }],
      responses: { 200: { description: "The file." } },
    },
  },
  "/zones/download": {
    get: {
      summary: "Download the whole of a use-case zone",
      parameters: [
        { name: "zone", in: "query", required: true, schema: text },
        { name: "format", in: "query", schema: { ...format, default: "csv" } },
        forMachines,
      ],
      responses: { 200: rows },
    },
  },
  "/delivery": {
    get: {
      ...asReader,
      summary: "List the zones of a read token",
      responses: { 200: { description: "Each zone's `name`, `changedAt` and `columns`." }, 401: unknownToken },
    },
  },
  "/delivery/{zone}.{format}": {
    get: {
      ...asReader,
      summary: "Read a zone, with the token's rows and columns",
      parameters: [
        { name: "zone", in: "path", required: true, schema: text },
        { name: "format", in: "path", required: true, schema: format },
        forMachines,
      ],
      responses: {
        200: rows,
        401: unknownToken,
        404: { description: "The zone is not among the token's, whether or not it exists." },
        429: { description: "Too many deliveries are under way." },
        500: { description: "The zone cannot be computed. Only its owner is told why." },
      },
    },
  },
};
