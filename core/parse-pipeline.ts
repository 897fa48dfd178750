import type { z } from "zod";
import { DEEPEST_NESTING, FORMAT_VERSION, MOST_NODES, type Pipeline, pipelineSchema } from "./pipeline";
import type { Problem } from "./problem";

export type ParsedPipeline =
  { pipeline: Pipeline; problems?: undefined } | { pipeline?: undefined; problems: Problem[] };

/** Checks the form of a pipeline document. Whether its nodes fit together is for `planPipeline` to say. */
export function parsePipeline(document: unknown): ParsedPipeline {
  const refusal = fromNewerRelease(document) ?? beyondLimits(document);
  if (refusal) return { problems: [{ message: refusal }] };
  const parsed = pipelineSchema.safeParse(document);
  if (parsed.success) return { pipeline: parsed.data };
  return { problems: parsed.error.issues.map((issue) => locate(issue, document)) };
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
    if (depth > DEEPEST_NESTING) return `Subnetworks can be nested at most ${DEEPEST_NESTING} deep.`;
    const nodes = level.flatMap((graph) => field(graph, "nodes") ?? []);
    total += nodes.length;
    if (total > MOST_NODES) return `A pipeline can have at most ${MOST_NODES.toLocaleString("en-US")} nodes.`;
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
