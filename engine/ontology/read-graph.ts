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
  // Raw tables come first of all, since their reader cannot rename them.
  const columns = vertices.filter(({ layer, parts }) => layer === "data" && parts.length === 0);
  const hasConnector = ({ resource }: Vertex): number => Math.sign(Object.keys(connectorOf(resource)).length);
  for (const vertex of columns.sort((a, b) => hasConnector(a) - hasConnector(b))) builder.addColumn(vertex);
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
  private readonly results = new Map<string, Omit<Result, "from"> & { from: Set<string> }>();
  /** The sources or steps whose rows each vertex stands for. */
  private readonly refs = new Map<Vertex, readonly string[]>();
  /** By what they unite, so that the columns of one zone are one input. */
  private readonly unions = new Map<string, string>();
  /** By step, all that was said to be part of it. */
  private readonly parents = new Map<string, readonly string[]>();

  constructor(private readonly rules: RuleReader) {}

  get graph(): RuleGraph {
    return {
      sources: [...this.sources.values()],
      steps: [...this.steps.values()],
      results: [...this.results.values()].map((result) => ({ ...result, from: [...result.from] })),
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
    if (vertex.layer === "information") this.refs.set(vertex, [this.addStep(vertex, inputs)]);
    else this.refs.set(vertex, vertex.layer === "data" ? [...inputs.keys()] : this.addResult(vertex.resource, inputs));
  }

  private inputsOf({ parts }: Vertex): Inputs {
    const inputs: Inputs = new Map();
    for (const part of parts) {
      const name = this.inputFrom(part);
      const listed = inputs.get(name) ?? [];
      if (part.layer === "data") listed.push(lastPartOf(part.resource.address));
      inputs.set(name, listed);
    }
    // RDF has no order.
    const sorted = [...inputs].sort(([a], [b]) => (a < b ? -1 : 1));
    return new Map(sorted.map(([name, listed]) => [name, listed.includes(EVERY_COLUMN) ? [] : listed]));
  }

  /** The one source or step that has a part's rows. */
  private inputFrom(part: Vertex): string {
    const refs = this.refs.get(part) ?? [];
    if (refs.length <= 1) return refs[0] ?? "";
    const key = JSON.stringify(refs);
    const union = this.unions.get(key) ?? this.addHelper("union", refs, "union");
    this.unions.set(key, union);
    return union;
  }

  private addStep(vertex: Vertex, inputs: Inputs): string {
    const { resource } = vertex;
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
    const first = this.firstOf(vertex);
    const from = [...inputs.keys()].sort((a, b) => Number(b === first) - Number(a === first));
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

  /** The input that `dl:first` means: a part with that address, or else the one source or step of that name. */
  private firstOf({ resource, parts }: Vertex): string | undefined {
    const first = factOf(resource, "first");
    if (first === undefined) return undefined;
    const nameOf = (part: Vertex): string =>
      part.layer === "data" ? neededFact(part.resource, "source") : lastPartOf(part.resource.address);
    const addressed = parts.filter((part) => part.resource.address === first);
    const named = parts.filter((part) => nameOf(part).toLowerCase() === lastPartOf(first).toLowerCase());
    const [input, other] = new Set((addressed.length > 0 ? addressed : named).map((part) => this.inputFrom(part)));
    if (input === undefined) throw refusal(resource, `Its dl:first, "${first}", is not part of it.`);
    if (other !== undefined) throw refusal(resource, `Its dl:first, "${first}", fits two parts. Give an address.`);
    return input;
  }

  /** Columns that are part of a result themselves go there without the rest of their table. */
  private addResult(resource: Resource, inputs: Inputs): string[] {
    const [zone, connector] = [zoneOf(resource), connectorOf(resource)];
    const from = this.withoutRepeats(inputs, ({ type }) => type !== "reduce").map((input) => {
      const listed = inputs.get(input) ?? [];
      return listed.length > 0
        ? this.addHelper(`${zone} columns`, [input], `select(columns=${JSON.stringify(listed)})`)
        : input;
    });
    const earlier = this.results.get(zone.toLowerCase());
    if (earlier && JSON.stringify(earlier.connector) !== JSON.stringify(connector)) {
      throw refusal(resource, `Another result fills the zone "${zone}" through another connector.`);
    }
    const result = earlier ?? { name: zone, connector, from: new Set<string>() };
    for (const name of from) result.from.add(name);
    this.results.set(zone.toLowerCase(), result);
    return from;
  }

  private addHelper(wanted: string, from: readonly string[], call: string): string {
    const name = this.names.claim(wanted);
    this.steps.set(name, { name, from: [...from], type: "procedure", function: call });
    this.parents.set(name, from);
    return name;
  }

  /** Steps forward whole rows, so a column need not come from its table too if another input is made from that table. */
  private withoutRepeats(inputs: Inputs, forwards: (step: RuleStep) => boolean = () => true): string[] {
    const names = [...inputs.keys()];
    const sought = new Set(names.filter((name) => inputs.get(name)?.length));
    const reached = new Set(names);
    for (const name of reached) {
      if (sought.size === 0 || names.length === 1) break;
      const step = this.steps.get(name);
      for (const parent of step && forwards(step) ? (this.parents.get(name) ?? []) : []) {
        sought.delete(parent);
        reached.add(parent);
      }
    }
    return names.filter((name) => !inputs.get(name)?.length || sought.has(name));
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
