import { z } from "zod";
import { UserError } from "@/core/errors";
import type { Json } from "@/core/json";
import type { Catalog } from "@/core/node";
import { parsePipeline } from "@/core/parse-pipeline";
import type { Pipeline } from "@/core/pipeline";
import { describeProblem } from "@/core/problem";

// Pieces of input and output that several routers share.

export const id = z.string().regex(/^[\w-]{1,80}$/);
export const digest = z.string().regex(/^[0-9a-f]{64}$/);
export const nodePath = z.string().min(1).max(1000);
export const inProject = z.object({ projectId: id });
export const inRun = z.object({ runId: id });
export const nothing = z.object({});

/** In a path or a query string, numbers arrive as text. */
export const wholeNumber = z.coerce.number<number>().int().min(0);
export const pageSize = wholeNumber.min(1).max(1000).default(100);

export const time = z.iso.datetime();

/** Any JSON. It is `unknown` to the type checker, which a recursive type would exhaust on its way through tRPC. */
export const json = z.unknown();

export function asJson(value: unknown): Json {
  return (value ?? null) as Json;
}

export const pipelineDocument = z.unknown().meta({ description: "A pipeline file's contents." }) as z.ZodType<Pipeline>;

/** A pipeline can be saved while it has problems, such as a missing setting, but not while it is malformed or too large. */
export function wellFormed(document: unknown, catalog?: Catalog): Pipeline {
  const { pipeline, problems, refusal } = parsePipeline(document, catalog);
  if (pipeline) return pipeline;
  if (refusal) throw new UserError(refusal);
  throw new UserError(`This is not a pipeline file. ${problems.slice(0, 5).map(describeProblem).join(" ")}`);
}
