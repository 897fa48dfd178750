import { parseCall } from "@/core/rules/parse-lambda";
import type { RuleStep } from "@/core/rules/rule-set";
import { count, quotedList } from "@/core/words";
import { EVERY_COLUMN, Names, type Result, type RuleGraph, type Source } from "./graph";
import { connectorOf, RuleReader, zoneOf } from "./layers";
import { inOrder, type Vertex } from "./order";
import { factOf, lastPartOf, neededFact, type Resource, refusal } from "./resources";

/** By the name of a source or a step: the columns of it that are listed as parts, if any are. */
type Inputs = Map<string, string[]>;

/** The steps that fill an ontology's zones. What cannot be used is refused, naming the resource. */
export function readGraph(resources: ReadonlyMap<string, Resource>): { graph: RuleGraph; warnings: string[] } {
  const { vertices, unused } = inOrder(resources);
  const builder = new GraphBuilder(new RuleReader(resources));
  // Sources claim their names first, since a table is found by its name and a step is not.
  for (const vertex of vertices) if (vertex.layer === "data" && vertex.parts.length === 0) builder.addColumn(vertex);
  for (const vertex of vertices) builder.add(vertex);
  const names = quotedList(unused.map(({ address }) => lastPartOf(address)));
  return {
    graph: builder.graph,
    warnings: unused.length > 0 ? [`Left out ${count(unused.length, "step")} with no way to a zone: ${names}.`] : [],
  };
}

class GraphBuilder {
  private readonly names = new Names();
  private readonly sources = new Map<string, Source>();
  private readonly steps = new Map<string, RuleStep>();
  private readonly results = new Map<string, Result>();
  /** The sources or steps whose rows each vertex stands for. */
  private readonly refs = new Map<Vertex, readonly string[]>();
  /** By step, all that was said to be part of it. */
  private readonly parents = new Map<string, readonly string[]>();

  constructor(private readonly rules: RuleReader) {}

  get graph(): RuleGraph {
    return {
      sources: [...this.sources.values()],
      steps: [...this.steps.values()],
      results: [...this.results.values()],
    };
  }

  addColumn(vertex: Vertex): void {
    const [table, connector] = [neededFact(vertex.resource, "source"), connectorOf(vertex.resource)];
    const key = JSON.stringify([table.toLowerCase(), connector]);
    const source = this.sources.get(key) ?? { name: this.names.claim(table), table, connector };
    this.sources.set(key, source);
    this.refs.set(vertex, [source.name]);
  }

  add(vertex: Vertex): void {
    if (this.refs.has(vertex)) return;
    const inputs = this.inputsOf(vertex);
    if (vertex.layer === "information") this.refs.set(vertex, [this.addStep(vertex.resource, inputs)]);
    else this.refs.set(vertex, vertex.layer === "data" ? [...inputs.keys()] : this.addResult(vertex.resource, inputs));
  }

  private inputsOf({ parts }: Vertex): Inputs {
    const inputs: Inputs = new Map();
    for (const part of parts) {
      const refs = this.refs.get(part) ?? [];
      const name = refs.length > 1 ? this.addHelper("union", refs, "union") : (refs[0] ?? "");
      const listed = inputs.get(name) ?? [];
      if (part.layer === "data") listed.push(lastPartOf(part.resource.address));
      inputs.set(name, listed);
    }
    // RDF has no order.
    const sorted = [...inputs].sort(([a], [b]) => (a < b ? -1 : 1));
    return new Map(sorted.map(([name, listed]) => [name, listed.includes(EVERY_COLUMN) ? [] : listed]));
  }

  private addStep(resource: Resource, inputs: Inputs): string {
    const rule = this.rules.read(resource);
    const own = lastPartOf(resource.address) || "step";
    const name = this.names.claim(own);
    this.parents.set(name, [...inputs.keys()]);
    if (rule.type !== "procedure") {
      this.steps.set(name, {
        name,
        from: this.withoutRepeats(inputs),
        ...rule,
        into: rule.type === "filter" ? undefined : own,
      });
      return name;
    }
    const first = factOf(resource, "first");
    const isFirst = (input: string): boolean => input.toLowerCase() === lastPartOf(first ?? "").toLowerCase();
    const from = [...inputs.keys()].sort((a, b) => Number(isFirst(b)) - Number(isFirst(a)));
    if (first !== undefined && !from.some(isFirst))
      throw refusal(resource, `Its dl:first, "${first}", is not part of it.`);
    this.steps.set(name, {
      name,
      from,
      ...rule,
      function: withKeys(
        rule.function,
        from.map((input) => inputs.get(input) ?? []),
      ),
    });
    return name;
  }

  /** Columns that are part of a result themselves go there without the rest of their table. */
  private addResult(resource: Resource, inputs: Inputs): string[] {
    const [zone, connector] = [zoneOf(resource), connectorOf(resource)];
    const from = this.withoutRepeats(inputs).map((input) => {
      const listed = inputs.get(input) ?? [];
      return listed.length > 0
        ? this.addHelper(`${zone} columns`, [input], `select(columns=${JSON.stringify(listed)})`)
        : input;
    });
    const earlier = this.results.get(zone.toLowerCase());
    if (earlier && JSON.stringify(earlier.connector) !== JSON.stringify(connector)) {
      throw refusal(resource, `Another result fills the zone "${zone}" through another connector.`);
    }
    this.results.set(zone.toLowerCase(), {
      name: earlier?.name ?? zone,
      connector,
      from: [...new Set([...(earlier?.from ?? []), ...from])],
    });
    return from;
  }

  private addHelper(wanted: string, from: readonly string[], call: string): string {
    const name = this.names.claim(wanted);
    this.steps.set(name, { name, from: [...from], type: "procedure", function: call });
    this.parents.set(name, from);
    return name;
  }

  /** Steps forward whole rows, so a column need not come from its table too if another input is made from that table. */
  private withoutRepeats(inputs: Inputs): string[] {
    const names = [...inputs.keys()];
    return names.filter(
      (name) =>
        !inputs.get(name)?.length ||
        !this.descends(
          names.filter((other) => other !== name),
          name,
        ),
    );
  }

  private descends(steps: readonly string[], from: string): boolean {
    const reached = new Set(steps);
    for (const step of reached) {
      if (step === from) return true;
      for (const parent of this.parents.get(step) ?? []) reached.add(parent);
    }
    return false;
  }
}

/** A join with no arguments is on the columns that are part of it: those that both sides list, or the one that each does. */
function withKeys(call: string, [left = [], right = []]: readonly (readonly string[])[]): string {
  const { name, given } = parseCall(call);
  if (!/^(left_|outer_)?join$/.test(name) || Object.keys(given).length > 0) return call;
  const shared = left.filter((column) => right.includes(column));
  if (shared.length > 0) return `${name}(on=${JSON.stringify(shared)})`;
  return left.length === 1 && right.length === 1
    ? `${name}(left_on=${JSON.stringify(left[0])}, right_on=${JSON.stringify(right[0])})`
    : call;
}
