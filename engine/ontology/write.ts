import { DataFactory, Writer } from "n3";
import { columnsOf } from "@/core/rules/expression";
import { parseLambda } from "@/core/rules/parse-lambda";
import type { RuleStep } from "@/core/rules/rule-set";
import { EVERY_COLUMN, LAYERS, NAMESPACE, type RuleGraph } from "./graph";

export type OntologyFormat = "ttl" | "rdf";

interface Description {
  readonly literals: Readonly<Record<string, string | undefined>>;
  readonly partOf: string[];
}

export async function writeOntology(graph: RuleGraph, format: OntologyFormat): Promise<string> {
  const descriptions = describe(graph);
  return format === "ttl" ? asTurtle(descriptions) : asRdfXml(descriptions);
}

function addressOf(...parts: readonly string[]): string {
  return NAMESPACE + parts.map(encodeURIComponent).join("/");
}

/** The last part of a step's address names the column that it makes. */
function stepAddress({ name, type, into = name }: RuleStep): string {
  return into === name || type === "filter" || type === "procedure"
    ? addressOf("step", name)
    : addressOf("step", name, into);
}

function describe({ sources, steps, results }: RuleGraph): Map<string, Description> {
  const descriptions = new Map<string, Description>();
  const sourceOf = new Map(sources.map((source) => [source.name, source]));
  const addresses = new Map(steps.map((step) => [step.name, stepAddress(step)]));
  function link(input: string, whole: string, columns: readonly string[]): void {
    const source = sourceOf.get(input);
    for (const column of source ? columns : []) {
      const address = addressOf("data", input, column);
      const literals = { layer: LAYERS.data, source: source?.table, ...source?.connector };
      descriptions
        .set(address, descriptions.get(address) ?? { literals, partOf: [] })
        .get(address)
        ?.partOf.push(whole);
    }
    descriptions.get(addresses.get(input) ?? "")?.partOf.push(whole);
  }

  for (const step of steps) {
    const { from, type, initial } = step;
    const read =
      type !== "procedure" && from.length === 1 ? columnsOf(parseLambda(step.function, type === "reduce")) : [];
    for (const input of from) link(input, stepAddress(step), read.length > 0 ? read : [EVERY_COLUMN]);
    const [left = ""] = from;
    const first =
      type === "procedure" && from.length > 1
        ? (addresses.get(left) ?? addressOf("data", left, EVERY_COLUMN))
        : undefined;
    descriptions.set(stepAddress(step), {
      literals: { layer: LAYERS.information, type, function: step.function, initial, first },
      partOf: [],
    });
  }
  for (const [index, { name, from, connector }] of results.entries()) {
    const address = descriptions.has(addressOf("result", name))
      ? addressOf("result", String(index), name)
      : addressOf("result", name);
    for (const input of from) link(input, address, [EVERY_COLUMN]);
    descriptions.set(address, { literals: { layer: LAYERS.knowledge, zone: name, ...connector }, partOf: [] });
  }
  return descriptions;
}

function literalsOf({ literals }: Description): [string, string][] {
  return Object.entries(literals).filter((entry): entry is [string, string] => entry[1] !== undefined);
}

function asTurtle(descriptions: ReadonlyMap<string, Description>): Promise<string> {
  const { namedNode, literal } = DataFactory;
  const writer = new Writer({ prefixes: { dl: NAMESPACE } });
  for (const [address, description] of descriptions) {
    for (const [property, value] of literalsOf(description))
      writer.addQuad(namedNode(address), namedNode(NAMESPACE + property), literal(value));
    for (const whole of description.partOf)
      writer.addQuad(namedNode(address), namedNode(`${NAMESPACE}partOf`), namedNode(whole));
  }
  return new Promise((resolve, reject) => writer.end((error, text: string) => (error ? reject(error) : resolve(text))));
}

function asRdfXml(descriptions: ReadonlyMap<string, Description>): string {
  const escaped = (text: string): string => text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
  const body = [...descriptions].flatMap(([address, description]) => [
    `  <rdf:Description rdf:about="${escaped(address)}">`,
    ...literalsOf(description).map(([property, value]) => `    <dl:${property}>${escaped(value)}</dl:${property}>`),
    ...description.partOf.map((whole) => `    <dl:partOf rdf:resource="${escaped(whole)}"/>`),
    "  </rdf:Description>",
  ]);
  const root = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dl="${NAMESPACE}">`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...body, "</rdf:RDF>", ""].join("\n");
}
