import { wordsOfName } from "@/algorithms/abbreviation";
import type { ColumnNode, TableNode } from "../graph/columns";
import { isKin, isPeople, isRole, naming, thingOfTable } from "../key-names";
import type { Pair } from "./link";

const LABELS = new Set(["name", "title", "label", "description", "abbr", "abbreviation", "short", "slug"]);

/** A prefix of the values counts for a little less than a name. */
const BY_PREFIX = 0.9;

const knownThings = new WeakMap<ColumnNode, readonly (readonly string[])[]>();

/** The things that a reference to this column could be named after. */
export function thingsOf(column: ColumnNode): readonly (readonly string[])[] {
  return knownThings.get(column) ?? knownThings.set(column, findThings(column)).get(column) ?? [];
}

function findThings({ table, name }: ColumnNode): (readonly string[])[] {
  const own = withoutLabel(name.thing);
  // `products.supplier_id` and `products.barcode` are not what `product_id` refers to.
  const isOfTable = own.length === 0 || isLeadKey({ table, name }) || naming(own, table.thing) >= 0.7;
  return [own, isOfTable ? table.thing : [], isOfTable ? [] : [...table.thing, ...own]].filter(
    (thing) => thing.length > 0,
  );
}

/** `department_name` names a department, as `department` does. */
export function withoutLabel(thing: readonly string[]): readonly string[] {
  return thing.filter((word) => !LABELS.has(word));
}

const leadKeys = new WeakMap<TableNode, ColumnNode | undefined>();

/** The one column that best identifies a table's rows. */
export function leadKeyOf(table: TableNode): ColumnNode | undefined {
  if (!leadKeys.has(table)) {
    const merit = ({ profile, name }: ColumnNode): number =>
      profile.keyScore +
      (name.isMarked ? 0.3 : 0) +
      (name.isMarked && (name.thing.length === 0 || naming(name.thing, table.thing) >= 0.7) ? 0.5 : 0);
    const keys = table.columns.filter(({ isKey, sets }) => isKey && sets.length > 0);
    leadKeys.set(table, keys.sort((a, b) => merit(b) - merit(a))[0]);
  }
  return leadKeys.get(table);
}

export function isLeadKey({ table, name }: Pick<ColumnNode, "table" | "name">): boolean {
  return leadKeyOf(table)?.name === name;
}

/**
 * Whether a column is its table's key, and is named after that table, if after any, at least as clearly as `rival`.
 * Its values can name the table too, as `ORD-17` does in `orders`.
 */
export function isOwnKey(column: ColumnNode, rival: number): boolean {
  const { name, table, prefixThing } = column;
  if (!isLeadKey(column)) return false;
  if (BY_PREFIX * naming(prefixThing, table.thing) >= Math.max(0.7, rival)) return true;
  return name.thing.length === 0 ? rival < 0.7 : naming(name.thing, table.thing) >= Math.max(0.7, rival);
}

/** Whether a column describes its own row, as `department_name` does in `departments`, and so can spell out that row's key. */
export function describesOwnRow({ isKey, name, table }: ColumnNode): boolean {
  const thing = withoutLabel(name.thing);
  return isKey || (thing.length === 0 ? name.thing.length > 0 : naming(thing, table.thing) === 1);
}

/** From 0 to 1: how clearly the one column is named after the other or its table, by its name, prefix, comment or concept. */
export function nameEvidence({ own, referenced }: Pair): number {
  const [from, to] = [own.column, referenced.column];
  if (from.concept !== undefined && from.concept === to.concept) return 1;
  const things = thingsOf(to);
  const best = (thing: readonly string[]): number =>
    things.reduce((most, other) => Math.max(most, naming(thing, other)), 0);
  const byName = best(withoutLabel(from.name.thing));
  // `CUST-17` names customers. And `cust_no` names the key whose values start with `CUST-`.
  const byPrefix = Math.max(
    own.prefix === "" ? 0 : best(from.prefixThing),
    referenced.prefix === "" ? 0 : naming(from.name.thing, to.prefixThing),
  );
  const byComment =
    from.profile.comment === null
      ? 0
      : Math.max(0, ...wordsOfName(from.profile.comment).map((word) => best(thingOfTable(word))));
  return Math.max(byName, BY_PREFIX * byPrefix, 0.85 * byComment);
}

/** Whether the column names a role, such as manager, and the other table lists people. Staff play more roles than others do. */
export function roleEvidence({ own, referenced }: Pair): number {
  if (!isRole(own.column.name.thing)) return 0;
  const { thing, columns } = referenced.column.table;
  if (isPeople(thing)) return 1;
  return columns.some(({ profile }) => profile.meaning === "person-name") ? 0.5 : 0;
}

export function isKinReference({ own, referenced }: Pair): boolean {
  return own.column.table === referenced.column.table && isKin(own.column.name.thing);
}
