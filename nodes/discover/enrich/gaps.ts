import { loosely } from "@/engine/rows";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keysOf, routeOf, type Step } from "../join-paths/route";
import { equalKeys, recordAt } from "./follow";
import type { Path } from "./paths";
import { type Candidate, firstFilled, held, offered, RECORD, type Slot, type Stage } from "./stage";
import type { Offer } from "./wanted";

/** A followed path, which has gaps. */
export interface Followed {
  readonly rows: Sql;
  readonly path: Path;
  readonly tables: readonly string[];
}

interface Loan {
  readonly slot: Slot;
  readonly offer: Offer;
}

/** How a lender's column fares over all rows. */
interface Standing {
  /** Rows for which it has a value, and of those the rows whose matching records all have that value. */
  readonly offers: number;
  readonly unanimous: number;
  /** Rows where the path has a value too, and of those the rows where they are the same. */
  readonly compared: number;
  readonly agreed: number;
}

/** A column that merely has the right name must agree this often, where both have a value, to be the same thing. */
const LEAST_AGREEMENT = 0.75;

/**
 * Fills empty cells from the tables that `steps` lead to from the path. A cell is filled only if every record that
 * matches has the same value, those records contradict nothing in the row, and no other table offers another value.
 */
export async function fillGaps(stage: Stage, followed: Followed, steps: readonly Step[]): Promise<Sql> {
  const lenders: { lent: Sql; link: Sql }[] = [];
  const candidates = new Map<Slot, Candidate[]>(stage.slots.map((slot) => [slot, []]));
  for (const step of steps.filter(({ from }) => followed.tables.includes(from))) {
    const loans = stage.slots.flatMap((slot) =>
      slot.offers
        .filter(({ table }) => table.name === step.to)
        .slice(0, 1)
        .map((offer) => ({ slot, offer })),
    );
    if (loans.length === 0) continue;
    const [alias, place] = [`lender${lenders.length}`, followed.tables.indexOf(step.from)];
    const lent = await lend(stage, step, loans);
    const link = sql`left join ${lent} as ${ident(alias)} on ${ident(alias)}.borrower = own.${recordAt(place)}`;
    const judged = await judge(stage, sql`${followed.rows} as own ${link}`, alias, loans);

    const conflicts = judged.filter(isComparable).map(({ slot }) => contradicts(stage, alias, slot));
    const route = routeOf([...followed.path.slice(0, place), step]);
    for (const { slot, offer } of judged.filter((loan) => mayFill(loan, step))) {
      const { value, record } = held(alias, slot);
      const feed = sql`${stage.register({ slot, offer, route, isOfStart: place === 0, how: "gap" })}`;
      const isSafe = sql`${isUnanimous(alias, slot)} and not (${joined([false, ...conflicts], " or ")})`;
      candidates.get(slot)?.push({ value: sql`if(${isSafe}, ${value}, null)`, feed, record });
    }
    lenders.push({ lent, link });
  }
  if (lenders.length === 0) return followed.rows;

  const cells = [...candidates].map(([slot, offers]) => firstFilled(slot, [held("own", slot), ...undisputed(offers)]));
  const links = joined(
    lenders.map(({ link }) => link),
    " ",
  );
  const filled = await stage.keep(sql`
    select own.start, own.start_record, own.id, ${joined(cells)} from ${followed.rows} as own ${links}`);
  await stage.drop(followed.rows, ...lenders.map(({ lent }) => lent));
  return filled;
}

/** For each record of the step's first table, what the matching records of its second hold. `feed` says if they agree. */
async function lend(stage: Stage, step: Step, loans: readonly Loan[]): Promise<Sql> {
  const { from, to } = keysOf(step, "borrower", "lender");
  const key = (part: number): Sql => ident(`key${part}`);
  const cells = loans.map(({ slot, offer }) => {
    const value = offered("lender", offer, slot);
    const record = sql`lender.${RECORD}`;
    return sql`arg_min(${value}, ${record}) as ${slot.value}, min(${record}) filter (${value} is not null) as ${slot.record},
      count(${value}) = count(*) and min(${loosely(value)}) = max(${loosely(value)}) as ${slot.feed},
      min(${loosely(value)}) <> max(${loosely(value)}) as ${variesIn(stage, slot)}`;
  });
  return stage.keep(sql`
    select borrower.${RECORD} as borrower, lent.*
    from ${await stage.records(step.from)} as borrower join (
      select ${joined([...to.map((value, part) => sql`${value} as ${key(part)}`), ...cells])}
      from ${await stage.records(step.to)} as lender group by all
    ) as lent on ${equalKeys(
      from,
      to.map((_, part) => sql`lent.${key(part)}`),
    )}`);
}

/** The column of a lender that says whether its matching records hold more than one value. */
function variesIn({ slots }: Stage, slot: Slot): Sql {
  return ident(`varies${slots.indexOf(slot)}`);
}

/** Whether any matching record has another value than the row has. */
function contradicts(stage: Stage, alias: string, slot: Slot): Sql {
  const varies = sql`${ident(alias)}.${variesIn(stage, slot)} and ${held("own", slot).value} is not null`;
  return sql`coalesce(${differs(alias, slot)} or (${varies}), false)`;
}

function isUnanimous(alias: string, slot: Slot): Sql {
  return held(alias, slot).feed;
}

/** Null unless both have a value. */
function differs(alias: string, slot: Slot): Sql {
  return sql`(${loosely(held(alias, slot).value)} <> ${loosely(held("own", slot).value)})`;
}

async function judge(stage: Stage, rows: Sql, alias: string, loans: readonly Loan[]): Promise<(Loan & Standing)[]> {
  const standings = loans.map(
    ({ slot }) => sql`{
      offers: count(${held(alias, slot).value})::double, unanimous: (count(*) filter (${isUnanimous(alias, slot)}))::double,
      compared: count(${differs(alias, slot)})::double, agreed: (count(*) filter (not ${differs(alias, slot)}))::double}`,
  );
  const [row] = await stage.db.rows<{ all: Standing[] }>(sql`select [${joined(standings)}] as "all" from ${rows}`);
  return loans.map((loan, place) => ({ ...loan, ...(row?.all[place] as Standing) }));
}

/** A building's `name` never equals a person's, and that is no conflict. */
function isComparable({ offer, agreed }: Loan & Standing): boolean {
  return offer.isNamed || agreed > 0;
}

function mayFill({ slot, offer, ...standing }: Loan & Standing, step: Step): boolean {
  // If the matching records seldom agree, the column is not about what they were matched to.
  if (standing.unanimous <= standing.offers / 2) return false;
  const owners = slot.offers.filter(({ isOnPath }) => isOnPath).map(({ table }) => table.name);
  if (offer.isNamed || owners.length === 0) return true;
  return owners.includes(step.from) && standing.agreed >= Math.max(1, LEAST_AGREEMENT * standing.compared);
}

/** The candidates, each of which counts only where no other has a different value. */
function undisputed(candidates: readonly Candidate[]): readonly Candidate[] {
  if (candidates.length < 2) return candidates;
  const values = joined(candidates.map(({ value }) => loosely(value)));
  return candidates.map((one) => ({
    ...one,
    value: sql`if(least(${values}) = greatest(${values}), ${one.value}, null)`,
  }));
}
