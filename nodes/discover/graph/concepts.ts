import { wordsOfName } from "@/algorithms/abbreviation";
import { columnNames, type Table } from "@/core/table";
import type { Session } from "@/engine/session";
import { ident, joined, sql } from "@/engine/sql";
import { type KeyName, readKeyNames } from "../key-names";
import type { ColumnProfile } from "../profile/report";
import type { TableNode } from "./columns";
import type { Concept } from "./report";

type Row = readonly (string | null)[];

const LABEL = /[#/](label|prefLabel|altLabel|hiddenLabel|notation|has\w*Synonym)$/;
const SAME = /[#/](sameAs|equivalentClass|equivalentProperty|exactMatch|closeMatch)$/;
const NARROWER = /[#/](subClassOf|subPropertyOf|broader)$/;
const DEFINED = /[#/](Class|Concept|\w*Property)$/;
const DESCRIPTIVE = /definition|description|comment|note|owner|steward|example/i;

/** The concepts of a glossary: a table of names, or the triples of an ontology as `read-file` gives them. */
export async function readConcepts(
  { db, tables }: Pick<Session, "db" | "tables">,
  glossary: Table | undefined,
): Promise<Concept[]> {
  if (!glossary) return [];
  const names = columnNames(glossary).filter((name, place) => place === 0 || !DESCRIPTIVE.test(name));
  const cells = joined(names.map((name) => sql`${ident(name)}::varchar`));
  const rows = await db.rows<{ cells: Row }>(
    sql`select [${cells}] as cells from ${tables.from(glossary)} order by all`,
  );
  const isTriples = names.slice(0, 3).join() === "subject,predicate,object";
  return (isTriples ? ontologyConcepts : glossaryConcepts)(rows.map((row) => row.cells));
}

function glossaryConcepts(rows: readonly Row[]): Concept[] {
  return rows.flatMap(([name, ...others]) =>
    name ? { name, terms: [name, ...others.flatMap((cell) => cell?.split(/[,;|]/) ?? [])] } : [],
  );
}

/** Equivalent classes and properties are one concept. A narrower one belongs to its broader one, unless that is a root of many levels. */
function ontologyConcepts(triples: readonly Row[]): Concept[] {
  const terms = new Map<string, string[]>();
  const leader = new Map<string, string>();
  const leaderOf = (iri: string): string => (leader.has(iri) ? leaderOf(leader.get(iri) ?? "") : iri);
  const termsOf = (iri: string): string[] => terms.get(iri) ?? terms.set(iri, [localName(iri)]).get(iri) ?? [];
  const merge = (iri: string, into: string): void => {
    termsOf(iri);
    termsOf(into);
    if (leaderOf(iri) !== leaderOf(into)) leader.set(leaderOf(iri), leaderOf(into));
  };
  const named = triples.flatMap(([subject, predicate, object]) =>
    subject && predicate && object && !subject.startsWith("_:") && !object.startsWith("_:")
      ? { subject, predicate, object }
      : [],
  );
  const narrower = named.filter(
    ({ predicate, object }) => NARROWER.test(predicate) && !/[#/](Thing|Resource)$/.test(object),
  );
  const parents = new Set(narrower.map(({ object }) => object));
  for (const { subject, predicate, object } of named) {
    if (LABEL.test(predicate)) termsOf(subject).push(object);
    else if (SAME.test(predicate)) merge(subject, object);
    else if (predicate.endsWith("#type") && DEFINED.test(object)) termsOf(subject);
  }
  const placed = new Set<string>();
  for (const { subject, object } of narrower) {
    if (!parents.has(subject) && !placed.has(subject)) merge(subject, object);
    placed.add(subject);
  }
  return [...terms].map(([iri, names]) => ({ name: localName(leaderOf(iri)), terms: names }));
}

function localName(iri: string): string {
  return iri.replace(/^.*[#/:](?=.)/, "");
}

/** A column stands for the concept that one of these is a term of: its name, its table's and its own together, or its comment. */
export function conceptFinder(
  concepts: readonly Concept[],
): (table: Pick<TableNode, "thing">, column: ColumnProfile, name: KeyName) => string | undefined {
  if (concepts.length === 0) return () => undefined;
  const byWords = new Map<string, string>();
  const byThing = new Map<string, string>();
  for (const { name, terms } of concepts) {
    for (const term of terms) {
      byWords.set(wordsOfName(term).join(""), name);
      byThing.set(readKeyNames([term])[0]?.thing.join("") ?? "", name);
    }
  }
  byWords.delete("");
  byThing.delete("");
  return (table, { column, comment }, { thing, isMarked }) =>
    byThing.get([...table.thing, ...thing].join("") + (thing.length > 0 || isMarked ? "" : "?")) ??
    byWords.get(wordsOfName(column).join("")) ??
    byThing.get(thing.join("")) ??
    byWords.get(wordsOfName(comment ?? "").join(""));
}
