import { grouped } from "@/algorithms/grouping";
import type { PipelineNode } from "@/core/pipeline";
import { inBatches } from "./batches";
import { type Places, rawReader, readerOf, type Unplaced, writerOf } from "./connectors";
import { Names, type Result, type RuleGraph, type Source } from "./graph";

/** Up to this many steps and results, each is a node of its own. Beyond, a canvas would show nothing but a tangle. */
const MOST_DRAWN = 100;
const EACH_TABLE = "{table}";

/** The nodes that fill a graph's zones. */
export function nodesFor(graph: RuleGraph, places: Places): PipelineNode[] {
  const drawing = new Drawing(places);
  if (graph.steps.length + graph.results.length <= MOST_DRAWN) drawing.stepByStep(graph);
  else drawing.inSets(graph);
  return drawing.nodes;
}

class Drawing {
  readonly nodes: PipelineNode[] = [];
  private readonly ids = new Names();
  /** The readers of raw tables, by their settings. */
  private readonly raws = new Map<string | undefined, string>();

  constructor(private readonly places: Places) {}

  stepByStep({ sources, steps, results }: RuleGraph): void {
    const ids = new Map(sources.map((source) => [source.name, this.read(source.name, [source])]));
    const over = (from: readonly string[]): PipelineNode["inputs"] => ({
      tables: from.map((name) => ids.get(name) ?? ""),
    });
    for (const { name, from, ...config } of steps) ids.set(name, this.add(name, { type: "rule", config }, over(from)));
    for (const { name, from, connector } of results) {
      const union = { type: "rule", config: { type: "procedure", function: "union" } };
      const table = from.length > 1 ? this.add(`${name} rows`, union, over(from)) : (ids.get(from[0] ?? "") ?? "");
      this.add(`${name} zone`, writerOf(name, connector, this.places), { table });
    }
  }

  inSets(graph: RuleGraph): void {
    const readers = new Map<string, string>();
    for (const group of grouped(graph.sources, (source) => this.kindOf(source)).values()) {
      const id = this.read("sources", group);
      for (const { name } of group) readers.set(name, id);
    }
    for (const { steps, results } of inBatches(graph)) {
      const tables = [
        ...new Set([...steps, ...results].flatMap(({ from }) => from.flatMap((name) => readers.get(name) ?? []))),
      ];
      const config = { steps, results: results.map(({ name, from }) => ({ name, from })) };
      this.fill(this.add("rules", { type: "rule-set", config }, { tables }), results);
    }
  }

  /** Sources of one kind can be read by one node: raw tables that are read alike, or the plain tables of one schema. */
  private kindOf(source: Source): string {
    const { connection, schema, ...rest } = source.connector;
    if (connection && source.name === source.table && Object.keys(rest).length === 0)
      return JSON.stringify([connection, schema]);
    return readerOf(source, this.places) ? `alone ${source.name}` : `raw ${source.connector.settings}`;
  }

  private read(id: string, sources: readonly Source[]): string {
    const [first, second] = sources as [Source, ...Source[]];
    const names = sources.map(({ table }) => table);
    const reader = readerOf(first, this.places);
    if (reader && !second) return this.add(first.name, reader);
    if (reader) {
      const { connection, schema } = first.connector;
      return this.add(id, {
        ...reader,
        config: { connection, read: { kind: "schema", schema, include: names, views: true } },
      });
    }
    const raw = this.raws.get(first.connector.settings) ?? this.add("raw", rawReader(first, this.places));
    this.raws.set(first.connector.settings, raw);
    return this.add(id, { type: "pick-tables", config: { names } }, { tables: raw });
  }

  private fill(rules: string, results: readonly Result[]): void {
    const groups = [...grouped(results, ({ connector }) => JSON.stringify(connector)).values()];
    for (const group of groups) {
      const config = { names: group.map(({ name }) => name) };
      const table = groups.length > 1 ? this.add("results", { type: "pick-tables", config }, { tables: rules }) : rules;
      this.add("zones", writerOf(EACH_TABLE, group[0]?.connector ?? {}, this.places), { table });
    }
  }

  private add(name: string, node: Unplaced, inputs?: PipelineNode["inputs"]): string {
    const id = this.ids.claim(name.replace(/[^\p{L}\p{N}_]+/gu, "_").slice(0, 80));
    this.nodes.push({ id, type: node.type, inputs, config: node.config });
    return id;
  }
}
