import { OverlapIndex } from "@/algorithms/overlap-index";
import { type ColumnNode, isSerial, type TableNode, type ValueSet } from "../graph/columns";
import { filed } from "../graph/neighbours";
import { indexTerms, isPeople, isRole, naming, thingOfTable } from "../key-names";
import { isLeadKey, leadKeyOf, thingsOf, withoutLabel } from "./name-evidence";

/** A term that more keys than this are filed under tells nothing. */
const CROWD = 40;
const BY_VALUES = 12;
const BY_RANGE = 6;

/** Finds, among all the columns that could be referred to, the few that one column might refer to. */
export class KeyIndex {
  readonly keys: readonly ColumnNode[];
  private readonly byTerm: Map<string, ColumnNode[]>;
  private readonly byTableTerm: Map<string, TableNode[]>;
  private readonly hashed: readonly ValueSet[];
  private readonly byValue: OverlapIndex;
  /** In order of their greatest value. */
  private readonly serials: readonly ValueSet[];
  private readonly people: readonly ColumnNode[];
  private readonly alike = new Map<string, readonly TableNode[]>();

  constructor(tables: readonly TableNode[]) {
    this.keys = tables.flatMap(({ columns }) => columns.filter(isReferable));
    this.byTerm = filed(this.keys, (key) => [...thingsOf(key).flatMap(indexTerms), ...conceptTerm(key)]);
    this.byTableTerm = filed(tables, ({ thing }) => [`=${thing.join("")}`, ...indexTerms(thing)]);
    this.hashed = this.keys.flatMap(({ sets }) => sets.filter((set) => !isSerial(set)));
    this.byValue = new OverlapIndex(this.hashed.map(({ hashes }) => hashes));
    const leads = this.keys.filter(isLeadKey);
    this.serials = leads
      .flatMap(({ sets: [set] }) => (set && isSerial(set) ? [set] : []))
      .sort((a, b) => greatestOf(a) - greatestOf(b));
    this.people = leads.filter(({ table }) => isPeople(table.thing)).slice(0, CROWD);
  }

  /** Keys that its name, its prefix, its comment or its concept may point at, and its own table's. */
  byName(column: ColumnNode): Set<ColumnNode> {
    const { name, profile, table } = column;
    const mentioned = (profile.comment?.split(/[\s.]+/) ?? []).slice(0, 30);
    const things = [withoutLabel(name.thing), column.prefixThing, ...mentioned.map(thingOfTable)];
    const terms = [...things.flatMap(indexTerms), ...conceptTerm(column)];
    return new Set([
      ...things.flatMap((thing) => this.tablesLike(thing).flatMap((named) => leadKeyOf(named) ?? [])),
      ...terms.flatMap((term) => uncrowded(this.byTerm.get(term))),
      ...(isRole(name.thing) ? this.people : []),
      ...[leadKeyOf(table) ?? []].flat(),
    ]);
  }

  /** How clearly a thing is the name of some table other than these, from 0 to 1. */
  namesAnother(thing: readonly string[], ...tables: readonly TableNode[]): number {
    const others = this.tablesLike(thing).filter((table) => !tables.includes(table));
    return Math.max(0, ...others.map((table) => naming(thing, table.thing)));
  }

  byValues({ hashes }: ValueSet): ValueSet[] {
    return this.byValue.holders(hashes, BY_VALUES).map((place) => this.hashed[place] as ValueSet);
  }

  /** The serial keys that end soonest after these numbers do. */
  byRange(set: ValueSet): ValueSet[] {
    const first = this.serialsBelow(greatestOf(set));
    return set.run ? this.serials.slice(first, first + BY_RANGE) : [];
  }

  /** How many other serial keys would fit these numbers about as tightly as this one. */
  rivals(set: ValueSet, key: ValueSet): number {
    const slack = Math.max(0, greatestOf(key) - greatestOf(set));
    return Math.max(0, this.serialsBelow(greatestOf(key) + slack / 4 + 1) - this.serialsBelow(greatestOf(set)) - 1);
  }

  private tablesLike(thing: readonly string[]): readonly TableNode[] {
    const words = thing.join(" ");
    const known = this.alike.get(words);
    if (known) return known;
    const found = new Set(this.byTableTerm.get(`=${thing.join("")}`)?.slice(0, CROWD));
    for (const term of indexTerms(thing)) for (const table of uncrowded(this.byTableTerm.get(term))) found.add(table);
    const tables = [...found];
    this.alike.set(words, tables);
    return tables;
  }

  private serialsBelow(value: number): number {
    let [low, high] = [0, this.serials.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (greatestOf(this.serials[middle] as ValueSet) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function isReferable(column: ColumnNode): boolean {
  const { isKey, sets, profile } = column;
  if (!isKey || sets.length === 0 || profile.meaning === "prose") return false;
  return isLeadKey(column) || !(profile.meaning === "date" || profile.meaning === "currency");
}

function uncrowded<T>(entry: readonly T[] = []): readonly T[] {
  return entry.length > CROWD ? [] : entry;
}

function conceptTerm({ concept }: ColumnNode): string[] {
  return concept === undefined ? [] : [`concept ${concept}`];
}

function greatestOf({ run }: ValueSet): number {
  return run?.greatest ?? 0;
}
