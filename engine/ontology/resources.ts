import { unescape as decoded } from "node:querystring";
import { UserError } from "@/core/errors";
import { readStatements } from "../rdf";
import { NAMESPACE } from "./graph";

const IMPORTS = "http://www.w3.org/2002/07/owl#imports";
const MOST_FILES = 100;
export const LARGEST_ONTOLOGY = 200_000_000;

export interface OntologyFile {
  readonly name: string;
  readonly text: string;
}

/** What the files say of one address. */
export interface Resource {
  readonly address: string;
  /** By property of our namespace, its distinct values. */
  readonly facts: Map<string, Set<string>>;
  /** Whether the first file mentions it, rather than only one that it imports. */
  readonly isOwn: boolean;
}

/** Reads an ontology and those that it imports. `beside` finds those by file name: nothing is ever fetched. */
export async function readResources(
  main: OntologyFile,
  beside: (name: string) => Promise<OntologyFile | undefined>,
): Promise<Map<string, Resource>> {
  const resources = new Map<string, Resource>();
  const files = new Map([[main.name, main]]);
  for (const file of files.values()) {
    for (const address of await readInto(resources, file, file === main)) {
      const stem = lastPartOf(address.replace(/[#/]$/, ""));
      let found: OntologyFile | undefined;
      for (const name of [stem, `${stem}.ttl`, `${stem}.rdf`, `${stem}.owl`])
        found ??= files.get(name) ?? (await beside(name));
      if (!found)
        throw new UserError(
          `"${file.name}" imports <${address}>. Put that ontology beside it, as "${stem}" or "${stem}.ttl".`,
        );
      if (files.set(found.name, found).size > MOST_FILES)
        throw new UserError(`An ontology can import at most ${MOST_FILES} others.`);
    }
  }
  return resources;
}

/** Gives the addresses that the file imports. */
async function readInto(
  resources: Map<string, Resource>,
  { name, text }: OntologyFile,
  isOwn: boolean,
): Promise<string[]> {
  // Turtle can begin with an address in angle brackets too, but no address holds a space.
  const format = /^\s*<([?!]|[\w:.-]+\s)/.test(text) ? "rdf-xml" : "turtle";
  const imports: string[] = [];
  await readStatements({ subject: `"${name}"`, format }, [text], ({ subject, predicate, object }) => {
    if (predicate.value === IMPORTS) imports.push(object.value);
    if (!predicate.value.startsWith(NAMESPACE)) return;
    const resource = resources.get(subject.value) ?? { address: subject.value, facts: new Map(), isOwn };
    const property = predicate.value.slice(NAMESPACE.length);
    resource.facts.set(property, (resource.facts.get(property) ?? new Set()).add(object.value));
    resources.set(subject.value, resource);
  });
  return imports;
}

/** What names a column or a step. */
export function lastPartOf(address: string): string {
  return decoded(address.slice(Math.max(address.lastIndexOf("/"), address.lastIndexOf("#")) + 1));
}

export function refusal({ address }: Pick<Resource, "address">, sentence: string): UserError {
  return new UserError(`<${address}>: ${sentence}`);
}

/** A property that can have only one value. */
export function factOf(resource: Resource, property: string): string | undefined {
  const [first, second] = resource.facts.get(property) ?? [];
  if (second !== undefined) throw refusal(resource, `It has two values of dl:${property}, "${first}" and "${second}".`);
  return first;
}

export function neededFact(resource: Resource, property: string): string {
  const value = factOf(resource, property)?.trim();
  if (!value) throw refusal(resource, `It needs a dl:${property}.`);
  return value;
}
