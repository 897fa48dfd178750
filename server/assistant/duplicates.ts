import { columnNames, type Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import type { Session } from "@/engine/session";
import { ident, idents, joined, type Sql, sql } from "@/engine/sql";
import { ENTITY_ID } from "@/nodes/integrate/resolve-entities/spec";
import type { Sample, SampledColumn } from "./sample";
import { percent, type Symptom } from "./suggestion";

const MOST_SCANNED_CELLS = 100_000_000;
const ROWS_COMPARED = 20_000;
const LEAST_SPREAD = 20;
const LEAST_SHARE = 0.01;
/** More rows than this about one thing are events of it, such as its orders. */
const LARGEST_GROUP = 10;
/** How many times more rows must agree on a key than would by chance. */
const BEYOND_CHANCE = 4;

/** Rows that repeat, that seem to be about the same thing, or that are known to be. */
export async function findDuplicates(session: Session, whole: Table, sample: Sample): Promise<Symptom[]> {
  const [anchor] = sample.columns.toSorted((a, b) => b.distinct - a.distinct);
  if (!anchor) return [];
  if (columnNames(whole).includes(ENTITY_ID)) return unmerged(session, whole);
  const identity = identityOf(sample.columns);
  const compared = await gather(session, whole, (identity.anchor ?? anchor).name);
  const share = (rows: number): string =>
    `${percent(rows, compared)} of ${compared === whole.rows ? "rows" : count(compared, "sampled row")}`;

  const symptoms: Symptom[] = [];
  const different = await session.db.number(sql`select count(distinct whole_row) from compared`);
  // Where no column tells rows apart, as in a survey, equal rows are a coincidence.
  const spread = await session.db.number(sql`select count(distinct ${ident("cells", anchor.name)}) from compared`);
  const areFew = 2 * different > compared;
  if (
    different < compared &&
    2 * spread >= different &&
    (areFew || (whole.columns.length > 1 && spread >= LEAST_SPREAD))
  ) {
    symptoms.push({
      type: "distinct",
      columns: [],
      reasons: [`${share(compared - different)} are exact copies of another.`],
    });
  }
  const alike = await lookAlikes(session, identity, sample.columns);
  if (alike && alike.rows >= Math.max(2, LEAST_SHARE * compared)) {
    const reason = `${share(alike.rows)} look like duplicates: another row has the same ${quotedList(alike.key)}.`;
    symptoms.push({ type: "resolve-entities", columns: [], reasons: [reason] });
  }
  return symptoms;
}

/** Makes the table `compared`. Rows are picked by a hash of `anchor`, since a random sample would part nearly every pair. */
async function gather({ db, tables }: Session, whole: Table, anchor: string): Promise<number> {
  const scanned = Math.min(whole.rows, Math.ceil(MOST_SCANNED_CELLS / whole.columns.length));
  const cells = joined(whole.columns.map(({ name }) => sql`${ident(name)} := ${ident(name)}`));
  await db.run(sql`
    create temporary table compared as
    select struct_pack(${cells}) as cells, hash(${idents(columnNames(whole))}) as whole_row
    from (from ${tables.from(whole)} limit ${scanned})
    where hash(lower(${ident(anchor)}::varchar)) % ${Math.ceil(scanned / ROWS_COMPARED)} = 0 limit ${2 * ROWS_COMPARED}`);
  return db.number(sql`select count(*) from compared`);
}

async function unmerged(session: Session, whole: Table): Promise<Symptom[]> {
  const rows = await gather(session, whole, ENTITY_ID);
  const id = ident("cells", ENTITY_ID);
  const surplus = await session.db.number(sql`select count(${id}) - count(distinct ${id}) from compared`);
  const reason = `${percent(surplus, rows)} of ${rows === whole.rows ? "rows" : count(rows, "sampled row")} repeat the "${ENTITY_ID}" of another.`;
  return surplus > 0 ? [{ type: "golden-record", columns: [], reasons: [reason] }] : [];
}

interface Identity {
  /** Sets of columns on which two rows seldom agree unless they are about the same thing. */
  readonly keys: readonly (readonly SampledColumn[])[];
  /** The columns that say who or what a row is about. */
  readonly columns: readonly SampledColumn[];
  readonly anchor?: SampledColumn;
}

function identityOf(all: readonly SampledColumn[]): Identity {
  const having = (...roles: string[]): SampledColumn[] => all.filter(({ role }) => roles.includes(role));
  const parts = [...having("given-name").slice(0, 1), ...having("family-name").slice(0, 1)];
  const name = parts.length === 2 ? parts : having("person-name", "name", "title").slice(0, 1);
  const email = having("email").slice(0, 1);
  const details = having("phone", "address", "postcode", "date").slice(0, 4);
  const keys = [name, email]
    .filter((naming) => naming.length > 0)
    .flatMap((naming) =>
      [...email, ...details].filter((detail) => !naming.includes(detail)).map((detail) => [...naming, detail]),
    );
  const isOfThings = name[0]?.role === "title" || (name[0]?.role === "name" && keys.length === 0);
  return {
    keys: isOfThings ? [...keys, name] : keys,
    columns: [...name, ...email, ...details.filter(({ role }) => role !== "date")],
    anchor: email[0] ?? name.at(-1),
  };
}

/**
 * The key on which most rows repeat another. A customer's orders repeat the customer to the letter and differ in the
 * rest, so rows count only if they write who they are about differently, or differ in nothing but ids.
 */
async function lookAlikes(
  { db }: Session,
  identity: Identity,
  all: readonly SampledColumn[],
): Promise<{ key: string[]; rows: number } | undefined> {
  const cellsOf = (columns: readonly SampledColumn[]): Sql => joined(columns.map(({ name }) => ident("cells", name)));
  const content = all.filter(
    (column) => column.distinct < column.filled || identity.columns.includes(column) || !isId(column),
  );
  let best: { key: string[]; rows: number } | undefined;
  for (const key of identity.keys) {
    const parts = key.map((_, index) => ident(`part${index}`));
    const loose = key.map(
      ({ name }, index) =>
        sql`nullif(regexp_replace(lower(strip_accents(${ident("cells", name)}::varchar)), '[^\\pL\\pN]', '', 'g'), '') as ${ident(`part${index}`)}`,
    );
    const [{ rows = 0, byChance = 0 } = {}] = await db.rows<{ rows: number; byChance: number }>(sql`
      with keyed as (
        from (select distinct whole_row, hash(${cellsOf(identity.columns)}) as who, hash(${cellsOf(content)}) as content, ${joined(loose)} from compared)
        where ${joined(
          parts.map((part) => sql`${part} is not null`),
          " and ",
        )}
      ),
      groups as (
        select count(distinct who) - 1 + count(*) - count(distinct content) as surplus from keyed group by ${joined(parts)}
        having count(*) <= ${LARGEST_GROUP}
      )
      select (select coalesce(sum(surplus), 0)::int from groups) as rows,
        count(*) ** 2 / 2 / ${joined(
          parts.map((part) => sql`greatest(1, count(distinct ${part}))`),
          " / ",
        )} as "byChance"
      from keyed`);
    const isTelling = key.length === 1 || rows >= BEYOND_CHANCE * byChance;
    if (isTelling && rows > (best?.rows ?? 0)) best = { key: key.map(({ name }) => name), rows };
  }
  return best;
}

function isId({ name, role }: SampledColumn): boolean {
  return role === "code" || /(^|[\W_])(id|no|key|ref)$/i.test(name);
}
