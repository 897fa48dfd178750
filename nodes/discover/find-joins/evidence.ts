import { clamp } from "@/algorithms/odds";
import { type ColumnNode, distinctiveness, isSerial } from "../graph/columns";
import { filed } from "../graph/neighbours";
import { isMeasure, naming } from "../key-names";
import { partNaming, partSupport } from "./composite";
import type { KeyIndex } from "./key-index";
import { containmentOf, coverageOf, dropsPrefix, type Link, originOf, ownColumn, referencedColumn } from "./link";
import { isKinReference, isLeadKey, isOwnKey, nameEvidence, roleEvidence, withoutLabel } from "./name-evidence";
import { PRIOR } from "./questions";

/** What can be said of a possible foreign key, with the heading that it is shown under. Most run from 0 to 1. */
export const FEATURES = {
  prior: PRIOR,
  missing: "Values that the key lacks",
  missingUnnamed: "Values that the key lacks",
  distinctive: "Shared values",
  distinctiveUnnamed: "Shared values",
  fewValues: "Shared values",
  prefixDropped: "Shared values",
  coverage: "How much of the key is used",
  tightness: "How well the ranges fit",
  rivals: "How well the ranges fit",
  named: "Names",
  clearlyNamed: "Names",
  role: "Names",
  kin: "Names",
  namesAnother: "Other keys fit better",
  outdone: "Other keys fit better",
  namedElsewhere: "Other keys fit better",
  marked: "What the column is",
  measure: "What the column is",
  plainNumber: "What the column is",
  ownKey: "What the column is",
  ownSerial: "What the column is",
  unique: "What the column is",
  sameTable: "What the key is",
  secondaryKey: "What the key is",
  secondaryByChance: "What the key is",
  borrowedKey: "What the key is",
  smallerTable: "What the key is",
  composite: "Two columns together",
  compositeNamed: "Two columns together",
  compositeSurprise: "Two columns together",
  compositeByChance: "Two columns together",
} as const;

export type Feature = keyof typeof FEATURES;
/** Those that speak for a join. The rest speak against. */
export const IN_FAVOUR: ReadonlySet<Feature> = new Set([
  "distinctive",
  "distinctiveUnnamed",
  "coverage",
  "tightness",
  "named",
  "clearlyNamed",
  "role",
  "kin",
  "marked",
  "composite",
  "compositeNamed",
  "compositeSurprise",
]);

export type Evidence = Readonly<Partial<Record<Feature, number>>>;

export interface Candidate {
  readonly link: Link;
  readonly evidence: Evidence;
}

const CLEAR = 0.7;

/** Weighs each link in the light of the others: a key that other columns name clearly is not likely to be meant by a vague one. */
export function withEvidence(links: readonly Link[], index: KeyIndex): Candidate[] {
  const named = new Map(links.map((link) => [link, namingOf(link)]));
  const fromOrigin = filed(links, (link) => [originOf(link)]);
  const clearly = filed(links, (link) =>
    link.pairs.length === 1 && (named.get(link) ?? 0) >= CLEAR ? [referencedColumn(link)] : [],
  );
  return links.map((link) => {
    const own = named.get(link) ?? 0;
    const best = Math.max(...(fromOrigin.get(originOf(link)) ?? []).map((other) => named.get(other) ?? 0));
    const others = (clearly.get(referencedColumn(link))?.length ?? 0) - (own >= CLEAR ? 1 : 0);
    const evidence =
      link.pairs.length === 1 ? singleEvidence(link, own, others > 0, index) : compositeEvidence(link, own, index);
    const missing = clamp(5 * (1 - containmentOf(link)), 0, 2);
    const missingUnnamed = Math.sqrt(missing) * (1 - own) * (1 - (evidence.distinctive ?? 0));
    return { link, evidence: { prior: 1, missing, missingUnnamed, outdone: best - own, ...evidence } };
  });
}

function namingOf({ pairs }: Link): number {
  return pairs.length === 1
    ? nameEvidence(pairs[0])
    : pairs.reduce((sum, pair) => sum + partNaming(pair), 0) / pairs.length;
}

function singleEvidence(link: Link, named: number, isNamedElsewhere: boolean, index: KeyIndex): Evidence {
  const [pair] = link.pairs;
  const [column, key] = [ownColumn(link), referencedColumn(link)];
  const distinctive = distinctiveness(pair.own, pair.referenced, link.shared);
  // Names and ranges matter as far as the values leave room for chance.
  const chancy = 1 - distinctive;
  const unnamed = 1 - Math.min(1, named / CLEAR);
  const role = roleEvidence(pair);
  const kin = Number(isKinReference(pair));
  const { isMarked, isOpaque, thing } = column.name;
  const isOwn = isOwnKey(column, named);
  const isNumbering = column.isKey && isSerial(pair.own) && (isLeadKey(column) || link.size >= 10);
  return {
    distinctive,
    distinctiveUnnamed: distinctive * unnamed,
    fewValues: chancy / link.size,
    prefixDropped: Number(dropsPrefix(link)),
    coverage: coverageOf(link),
    tightness: chancy * unnamed * tightnessOf(link),
    rivals: pair.referenced.run ? (chancy * unnamed * Math.log2(1 + index.rivals(pair.own, pair.referenced))) / 2 : 0,
    named,
    clearlyNamed: Number(named >= CLEAR),
    role: role * unnamed,
    kin,
    namesAnother: Math.max(
      0,
      index.namesAnother(withoutLabel(thing), key.table, column.table) - Math.max(named, role, kin),
    ),
    namedElsewhere: Number(isNamedElsewhere) * chancy * unnamed * (1 - Math.max(role, kin)),
    marked: Number(isMarked && !isOwn),
    measure: Number(isMeasure(column.profile.column)) * (pair.own.run ? 1 : 0) * (named < 1 ? 1 : 0),
    plainNumber: Number(!isMarked && !isOpaque && pair.own.run !== null) * unnamed * (1 - Math.max(role, kin)),
    ownKey: Number(isOwn),
    ownSerial: Number(isNumbering) * chancy * unnamed,
    unique: Number(column.isKey) * Math.min(1, link.size / 10),
    sameTable: Number(column.table === key.table) * chancy * unnamed * (1 - kin),
    secondaryKey: Number(!isLeadKey(key)),
    secondaryByChance: Number(!isLeadKey(key)) * chancy * (named < 1 ? 1 : 0.5),
    // A subtype borrows its key, and is still what a column that is named after it refers to.
    borrowedKey:
      naming(thing, key.table.thing) > Math.max(0.8, naming(thing, key.name.thing)) ? 0 : borrowed(key, index),
    smallerTable: Number(column.isKey && key.profile.distinct < column.profile.distinct),
  };
}

/** How clearly a key is named after another table than its own, as in a table of details that has one row for each customer. */
function borrowed({ name, table }: ColumnNode, index: KeyIndex): number {
  return Math.max(0, index.namesAnother(name.thing, table) - naming(name.thing, table.thing)) > 0.1 ? 1 : 0;
}

/** How small a coincidence it would be for the column's numbers to end where the key's do. 1 is one chance in 256. */
function tightnessOf({ pairs: [{ own, referenced }], size }: Link): number {
  if (!own.run || !referenced.run) return 0;
  const span = referenced.run.greatest - referenced.run.least + 1;
  const slack = Math.abs(referenced.run.greatest - own.run.greatest) + 1;
  return clamp(Math.log2(Math.min(span / slack, 4 * size)) / 8, 0, 1.25);
}

function compositeEvidence(link: Link, named: number, index: KeyIndex): Evidence {
  const { pairs, size, referencedSize, shared } = link;
  const [column, key] = [ownColumn(link), referencedColumn(link)];
  // Where the key has nearly every combination of its parts, any combination is in it.
  const density = Math.min(1, referencedSize / pairs.reduce((room, { referenced }) => room * referenced.size, 1));
  const surprise = 1 - Math.exp((shared * Math.log2(density)) / 12);
  return {
    composite: 1,
    compositeNamed: named,
    compositeSurprise: surprise,
    compositeByChance: (1 - surprise) * (1 - Math.min(...pairs.map(partSupport))),
    measure: Number(pairs.some(({ own }) => isMeasure(own.column.profile.column))),
    unique: Number(size === column.profile.rows),
    secondaryKey: Number(key.table.columns.some((other) => other.isKey && other.name.isMarked)) / 2,
    borrowedKey: Number(density > 0.9 && pairs.every(({ referenced }) => borrowed(referenced.column, index) > 0)),
    smallerTable: Number(size === column.profile.rows && referencedSize < size),
  };
}
