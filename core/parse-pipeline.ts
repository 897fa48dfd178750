import type { z } from "zod";
import { flatten } from "./flatten";
import { DEEPEST_NESTING, MOST_NODES, TOO_DEEP, TOO_MANY_NODES } from "./limits";
import type { Catalog } from "./node";
import { FORMAT_VERSION, type Pipeline, pipelineSchema } from "./pipeline";
import type { Problem } from "./problem";

export type ParsedPipeline =
  | { pipeline: Pipeline; problems?: undefined; refusal?: undefined }
  /** `refusal` is the one problem of a document that may well be a pipeline, but is too large or too new. */
  | { pipeline?: undefined; problems: Problem[]; refusal?: string };

/**
 * Checks the form and the size of a pipeline document and, given a catalog, the size of what it stands for. Whether its
 * nodes fit together is for `planPipeline` to say.
 */
export function parsePipeline(document: unknown, catalog?: Catalog): ParsedPipeline {
  const written = fromNewerRelease(document) ?? beyondLimits(document);
  if (written) return refused(written);
  const parsed = pipelineSchema.safeParse(document);
  if (!parsed.success) return { problems: parsed.error.issues.map((issue) => locate(issue, document)) };
  const dissolved = catalog && flatten(parsed.data, catalog).excess;
  return dissolved ? refused(dissolved) : { pipeline: parsed.data };
}

function refused(refusal: string): ParsedPipeline {
  return { problems: [{ message: refusal }], refusal };
}

function field(value: unknown, key: PropertyKey): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
}

/** Whatever else the schema would find in such a file is beside the point. */
function fromNewerRelease(document: unknown): string | undefined {
  const version = field(document, "version");
  if (typeof version !== "number" || version <= FORMAT_VERSION) return undefined;
  return `It was made by a newer version of Sluice: it is in format ${version}, and this one reads format ${FORMAT_VERSION}. Upgrade Sluice to open it.`;
}

/** Runs before the schema, whose recursion is as deep as the document. */
function beyondLimits(document: unknown): string | undefined {
  let level = [document];
  for (let depth = 0, total = 0; level.length > 0; depth++) {
    if (depth > DEEPEST_NESTING) return TOO_DEEP;
    const nodes = level.flatMap((graph) => field(graph, "nodes") ?? []);
    total += nodes.length;
    if (total > MOST_NODES) return TOO_MANY_NODES;
    level = nodes.map((node) => field(node, "body")).filter(Boolean);
  }
  return undefined;
}

function locate({ path, message }: z.core.$ZodIssue, document: unknown): Problem {
  const [list, index, ...rest] = path;
  const id = list === "nodes" && index !== undefined ? field(field(field(document, list), index), "id") : undefined;
  const where = typeof id === "string" ? rest : path;
  return {
    node: typeof id === "string" ? id : undefined,
    message: `${where.length ? `"${where.join(".")}": ` : ""}${message}.`,
  };
}
