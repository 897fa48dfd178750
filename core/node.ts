import type { z } from "zod";
import type { Json } from "./json";
import type { Subnetwork } from "./pipeline";
import type { Problem } from "./problem";
import type { QuestionKind } from "./question";
import type { ColumnShape, TableShape } from "./table";

export const FAMILIES = {
  read: "Read",
  discover: "Discover",
  clean: "Clean and repair",
  integrate: "Match and merge",
  wrangle: "Wrangle and tune",
  rules: "Rules and zones",
  columns: "Columns",
  rows: "Rows",
  combine: "Combine and reshape",
  inspect: "Check and inspect",
  write: "Write",
} as const;

export type Family = keyof typeof FAMILIES;

export type PortKind = "table" | "tables";

export interface InputPort {
  readonly kind: PortKind;
  readonly description: string;
  readonly optional?: boolean;
  /** Its links are not merged: the runner takes them one by one, through `arrivals`. */
  readonly separate?: boolean;
}

export interface OutputPort {
  readonly kind: PortKind;
  readonly description: string;
  /** The input port whose rows, and so whose name and key, this output keeps. */
  readonly preserves?: string;
}

export type InputPorts = Readonly<Record<string, InputPort>>;
export type OutputPorts = Readonly<Record<string, OutputPort>>;

/** What each port carries, with `T` standing for a table. An optional `tables` port that is left open is empty. */
export type OnPorts<Ports extends InputPorts | OutputPorts, T> = {
  readonly [Name in keyof Ports]: Ports[Name]["kind"] extends "tables"
    ? readonly T[]
    : Ports[Name] extends { optional: true }
      ? T | undefined
      : T;
};

/** Files that a source reads. The engine finds them, keeps them in bounds and puts their digests in the cache key. */
export type FileSelection =
  | { readonly kind: "file"; readonly path: string }
  | {
      readonly kind: "folder";
      readonly path: string;
      /** Glob patterns over paths inside the folder. */
      readonly include: readonly string[];
      readonly exclude: readonly string[];
      /** In lower case, without the dot. A file with none of them, gzipped or not, is listed but never opened. */
      readonly extensions?: readonly string[];
    }
  | {
      readonly kind: "raw";
      readonly source?: string;
      readonly asOf?: string;
      readonly everyVersion: boolean;
      readonly include: readonly string[];
      readonly exclude: readonly string[];
    }
  | { readonly kind: "zone"; readonly name: string };

export interface Prediction<Outputs extends OutputPorts> {
  /** Leave a port out when its columns depend on the data. */
  readonly outputs?: { readonly [Name in keyof Outputs]?: readonly ColumnShape[] };
  readonly problems?: readonly Omit<Problem, "node">[];
}

/** A setting that a tuner varies: `node` is a path inside it, and `first` the first value that it tries. */
export type VariedSetting = { readonly node: string; readonly setting: string; readonly first: Json };

export interface NodeSpec<
  Inputs extends InputPorts = InputPorts,
  Outputs extends OutputPorts = OutputPorts,
  Settings extends z.ZodType = z.ZodType,
> {
  readonly type: string;
  readonly title: string;
  readonly family: Family;
  /** One sentence, for the palette. */
  readonly summary: string;
  /** Markdown, for the node reference. */
  readonly details?: string;
  /** Raise it whenever the same input would now give another output: it is part of the cache key. */
  readonly version: number;
  /** The plug-in that provides it, and a digest of the plug-in code behind its results, which is part of the cache key. */
  readonly plugIn?: string;
  readonly edition?: string;
  /** Whether its settings can call a procedure, which a plug-in may provide. */
  readonly callsProcedures?: boolean;
  /** Sources and sinks touch the outside world, so they run beside the database. All other nodes need only the store. */
  readonly role?: "source" | "sink";
  /** Given a collection, a node whose first input is a `table` runs once for each of its tables. */
  readonly inputs: Inputs;
  readonly outputs: Outputs;
  readonly settings: Settings;
  readonly asks?: readonly QuestionKind[];
  /** Whether something lasts from run to run, through the runner's `settle` step. */
  readonly stateful?: boolean;
  reads?(settings: z.output<Settings>): FileSelection;
  /** For a source: whether its table is named after the node, having no name of its own. */
  isUnnamed?(settings: z.output<Settings>): boolean;
  /** The one file that a sink replaces, if its settings alone say which. No two nodes may write the same. */
  writes?(settings: z.output<Settings>): string | undefined;
  /** From input columns to output columns or problems. Called only once the columns that the settings name exist. */
  columns?(inputs: OnPorts<Inputs, TableShape>, settings: z.output<Settings>): Prediction<Outputs>;
  /**
   * Makes the node a composite, which has no runner: it stands for these nodes, given its settings, which of its
   * inputs are linked, and its id. They name an input as `$port`, and must feed every output, in order. An inner setting that is
   * changed on the canvas becomes the composite's own if `exposed` lists it; its `node` may be a path.
   */
  expands?(settings: z.output<Settings>, linked: ReadonlySet<string>, id: string): Omit<Subnetwork, "inputs">;
  /** Makes the node a tuner, which has a body as a subnetwork does, and chooses these settings inside it. */
  tunes?(settings: z.output<Settings>): readonly VariedSetting[];
  /** The most candidates that a tuner tries. */
  candidates?(settings: z.output<Settings>): number;
}

/** The one description of a node type: palette, form, validation, reference page and runner types all come from it. */
export function defineNode<
  const Inputs extends InputPorts,
  const Outputs extends OutputPorts,
  Settings extends z.ZodType,
>(spec: NodeSpec<Inputs, Outputs, Settings>): NodeSpec<Inputs, Outputs, Settings> {
  return spec;
}

export type Catalog = ReadonlyMap<string, NodeSpec>;

export function catalogOf(specs: readonly NodeSpec[]): Map<string, NodeSpec> {
  return new Map(specs.map((spec) => [spec.type, spec]));
}

export function firstPort(ports: InputPorts | OutputPorts): string | undefined {
  return Object.keys(ports)[0];
}
