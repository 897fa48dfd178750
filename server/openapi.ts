import { generateOpenApiDocument } from "trpc-to-openapi";
import { appRouter } from "./router";
import { currentStudio } from "./studio";

type Paths = NonNullable<ReturnType<typeof generateOpenApiDocument>["paths"]>;

function pathParameter(name: string): { name: string; in: "path"; required: true; schema: { type: "string" } } {
  return { name, in: "path", required: true, schema: { type: "string" } };
}

/** Routes that carry files, which procedures cannot. */
const STREAMED: Paths = {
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
    description: "Send the token of the studio's address as `Authorization: Bearer`.",
    version: "1",
    baseUrl: `http://127.0.0.1:${currentStudio().config.port}/api`,
  });
  return Response.json({ ...document, paths: { ...document.paths, ...STREAMED }, security: [{ Authorization: [] }] });
}
