import { generateOpenApiDocument } from "trpc-to-openapi";
import { EXPORT_EXTENSIONS } from "@/core/export-formats";
import { studioOrigin } from "@/engine/studio-config";
import { appRouter } from "./router";
import { currentStudio } from "./studio";
import { READ_TOKEN_SCHEME, ZONE_PATHS } from "./zones/openapi";

type Paths = NonNullable<ReturnType<typeof generateOpenApiDocument>["paths"]>;

function pathParameter(name: string): { name: string; in: "path"; required: true; schema: { type: "string" } } {
  return { name, in: "path", required: true, schema: { type: "string" } };
}

/** Routes that carry files or plain text, which procedures cannot. */
const STREAMED: Paths = {
  "/metrics": {
    get: { summary: "Get metrics for Prometheus", responses: { 200: { description: "Its text format." } } },
  },
  "/results/{result}/download": {
    get: {
      summary: "Download one table of a result",
      parameters: [
        pathParameter("result"),
        { name: "port", in: "query", description: "The first output by default.", schema: { type: "string" } },
        { name: "table", in: "query", description: "The first table by default.", schema: { type: "string" } },
        { name: "format", in: "query", schema: { type: "string", enum: EXPORT_EXTENSIONS, default: "csv" } },
        { name: "withOrigin", in: "query", description: "Adds `_source` and `_key`.", schema: { type: "boolean" } },
        { name: "forMachines", in: "query", description: "Leaves formulas as they are.", schema: { type: "boolean" } },
      ],
      responses: { 200: { description: "The file." } },
    },
  },
  "/catalogue/dictionary": {
    get: {
      summary: "Export a catalogue as a data dictionary that is safe in a spreadsheet",
      parameters: [
        { name: "source", in: "query", schema: { type: "string", default: "folder" } },
        { name: "format", in: "query", schema: { type: "string", enum: EXPORT_EXTENSIONS, default: "xlsx" } },
      ],
      responses: { 200: { description: "The file." } },
    },
  },
  "/runs/{runId}/sign-off": {
    get: {
      summary: "Get the page that signs off a run that has ended",
      parameters: [
        pathParameter("runId"),
        {
          name: "against",
          in: "query",
          description: "The run to compare with; by default the last one done.",
          schema: { type: "string" },
        },
        {
          name: "download",
          in: "query",
          description: "If present, the page comes as a file.",
          schema: { type: "string" },
        },
      ],
      responses: { 200: { description: "A self-contained HTML page." } },
    },
  },
  "/projects/{projectId}/decisions.csv": {
    get: {
      summary: "Export every decision as CSV that is safe in a spreadsheet",
      parameters: [pathParameter("projectId")],
      responses: { 200: { description: "The file." } },
    },
  },
  "/projects/{projectId}/uploads/{path}": {
    put: {
      summary: "Upload a file, which pipelines then name as `uploads:{path}`",
      parameters: [pathParameter("projectId"), pathParameter("path")],
      requestBody: { content: { "application/octet-stream": {} } },
      responses: { 200: { description: "The file's `path` and `bytes`." } },
    },
  },
};

export function handleOpenApi(): Response {
  const document = generateOpenApiDocument(appRouter, {
    title: "Sluice",
    description: "Send your own token, or that of the studio's address, as `Authorization: Bearer`.",
    version: "1",
    securitySchemes: { Authorization: { type: "http", scheme: "bearer" }, ...READ_TOKEN_SCHEME },
    baseUrl: `${studioOrigin(currentStudio().config)}/api`,
  });
  return Response.json({
    ...document,
    paths: { ...document.paths, ...STREAMED, ...ZONE_PATHS },
    security: [{ Authorization: [] }],
  });
}
