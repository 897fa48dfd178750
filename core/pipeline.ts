import { z } from "zod";

export const FORMAT_VERSION = 1;

export const identifier = z
  .string()
  .max(100)
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u, "Use only letters, digits, spaces, - and _");

const position = z.strictObject({ x: z.number(), y: z.number() });

const note = z.strictObject({
  id: identifier,
  text: z.string().max(20_000),
  position,
  size: z.strictObject({ width: z.number(), height: z.number() }).optional(),
});

const node = z.strictObject({
  id: identifier,
  type: z.string(),
  /** By input port: `node` or `node.port`, or a list of those. Inside a subnetwork, `$name` is one of its own inputs. */
  inputs: z.record(z.string(), z.union([z.string(), z.array(z.string())])).optional(),
  config: z.record(z.string(), z.unknown()).optional(),
  position: position.optional(),
  /** Hands the node's first input on, untouched. */
  bypass: z.boolean().optional(),
  /** The digest of an earlier result, which stands in for running the node. */
  pinned: z
    .string()
    .regex(/^[0-9a-f]{64}$/)
    .optional(),
  /** What the node's decisions and entity ids are filed under, once it has been renamed or moved into a subnetwork. */
  identity: z.string().max(1000).optional(),
  /** The contents of a node of type `subnetwork`. */
  get body(): z.ZodOptional<z.ZodType<Subnetwork>> {
    return subnetwork.optional();
  },
});

export type Position = z.infer<typeof position>;
export type Note = z.infer<typeof note>;
export type PipelineNode = z.infer<typeof node>;

/** One level of a pipeline: the top, or the inside of a subnetwork. */
export interface Graph {
  nodes: PipelineNode[];
  notes?: Note[];
}

export interface Subnetwork extends Graph {
  inputs: string[];
  /** By output port, the first one first: the inner `node` or `node.port` that feeds it, or "" while none does. */
  outputs: { name: string; from: string }[];
  /** Inner settings that the subnetwork's own `config` can set, under `name`. */
  exposed?: { name: string; node: string; setting: string }[];
}

const graph = { nodes: z.array(node), notes: z.array(note).optional() };

const subnetwork: z.ZodType<Subnetwork> = z.strictObject({
  ...graph,
  inputs: z.array(identifier),
  outputs: z.array(z.strictObject({ name: identifier, from: z.string() })),
  exposed: z.array(z.strictObject({ name: identifier, node: identifier, setting: z.string() })).optional(),
});

export const pipelineSchema = z.strictObject({
  version: z.literal(FORMAT_VERSION, `This Sluice reads version ${FORMAT_VERSION} of the pipeline file`),
  name: z.string().max(200).default("Untitled"),
  seed: z.int().optional(),
  ...graph,
});

export type Pipeline = z.infer<typeof pipelineSchema>;

export const SUBNETWORK = "subnetwork";

export interface Link {
  readonly node: string;
  /** Left out for the node's first output. */
  readonly port?: string;
}

export function parseLink(text: string): Link {
  const dot = text.indexOf(".");
  return dot < 0 ? { node: text } : { node: text.slice(0, dot), port: text.slice(dot + 1) };
}

/** What feeds one input port, as written. */
export function linksInto({ inputs = {} }: PipelineNode, port: string): string[] {
  // A subnetwork's port can be called `constructor`.
  return Object.hasOwn(inputs, port) ? [inputs[port] ?? []].flat() : [];
}
