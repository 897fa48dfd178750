import { quotedList } from "@/core/words";
import type { Database } from "@/engine/database";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { STANDING } from "../placeholders";
import { castBallots } from "./ballots";
import { loadClaims, surveyCells } from "./claims";
import { preferenceOf } from "./preference";
import { spellingQuestion } from "./questions";
import { REASON } from "./reasons";
import type { ColumnReport } from "./report";
import type { SpellingGroup } from "./spelling-rules";
import { unifySpellings } from "./spellings";
import type { Field, GoldenContext, Stage } from "./stage";
import { discoverTruth, type Trust } from "./truth-discovery";

const MOST_REPORTED = 50;

export interface Fusion {
  readonly field: Field;
  readonly spellings: readonly SpellingGroup[];
  /** By source. */
  readonly accuracy: Float64Array;
  readonly report: ColumnReport;
}

/** Decides one column, and makes its table of verdicts. A `picked` record is one whose value goes into the cell. */
export async function fuseColumn(context: GoldenContext, stage: Stage, field: Field): Promise<Fusion> {
  const { db, review } = context;
  const preference = await preferenceOf(context, stage, field);
  await surveyCells(db, field);
  const claims = await loadClaims(db, field, stage.sources.length, preference);
  const answers = review.decisions(spellingQuestion).filter(({ subject }) => subject.column === field.name);
  const { groups, leader } = unifySpellings(claims, field, answers);
  warnOfOffsets(context, stage, field, groups);
  const trust = discoverTruth(claims, leader);
  await castBallots(db, claims, leader, { trusted: trust.votes, reputation: stage.reputation }, field.rule.take);

  const counts = sql`standing = best and standing < ${STANDING.blank}`;
  await db.run(sql`
    create table ${field.verdicts} as
    select r, coalesce(picked = 1, r = first and ${counts}) as picked, coalesce(won = 1, ${counts} and (r = first or offers > 1)) as won,
      standing < ${STANDING.blank} as usable, standing = ${STANDING.real} as is_real,
      coalesce(reason, case when offers > 1 and ${counts} then ${REASON.agreed}
        when r = first and ${counts} then ${REASON.only} else ${REASON.placeholder} end)::utinyint as reason,
      coalesce(weight, (${counts})::int)::float as weight, agreeing, offers, null::varchar as respelled
    from offers join cells using (e) left join ballots using (r) order by r`);
  if (field.rule.take === "sum") {
    await db.run(sql`
      update ${field.verdicts} set picked = true, won = true, reason = ${REASON.combined}, weight = 1 / offers
      where is_real and offers > 1`);
  }

  const report: ColumnReport = {
    name: field.name,
    strategy: field.rule.take,
    conflicts: await db.number(sql`select count(*) from cells where contested`),
    pinned: await db.number(sql`select count(*) from pins where field = ${field.index}`),
    ...describeTrust(trust, stage.sources),
    spellings: groups.slice(0, MOST_REPORTED).map(({ writers: _, ...group }) => group),
  };
  return { field, spellings: groups, accuracy: trust.accuracy, report };
}

function warnOfOffsets(
  { warn }: GoldenContext,
  { sources }: Stage,
  field: Field,
  groups: readonly SpellingGroup[],
): void {
  for (const { from, writers } of groups.filter(({ rule, applied }) => rule === "offset" && applied)) {
    const names = quotedList(writers.map((source) => sources[source] ?? ""));
    warn(
      `"${field.name}" is habitually ${from} in ${names}. Such a value is used only where no other source has one, and is not converted.`,
    );
  }
}

function describeTrust(
  { accuracy, compared, copying }: Trust,
  names: readonly string[],
): Pick<ColumnReport, "trust" | "copying"> {
  const rounded = (share = 0): number => Math.round(share * 1000) / 1000;
  return {
    trust: names
      .map((source, index) => ({ source, accuracy: rounded(accuracy[index]), compared: compared[index] ?? 0 }))
      .filter((entry) => entry.compared > 0)
      .sort((a, b) => b.compared - a.compared)
      .slice(0, MOST_REPORTED)
      .sort((a, b) => b.accuracy - a.accuracy),
    copying: copying
      .toSorted((a, b) => b.probability - a.probability)
      .slice(0, MOST_REPORTED)
      .map(({ sources: [a, b], probability }) => ({
        sources: [names[a] ?? "", names[b] ?? ""],
        probability: rounded(probability),
      })),
  };
}

/** Takes the fields from one record: the one that wins by their rules, then the fullest, then the best supported. */
export async function takeTogether(db: Database, fields: readonly Field[]): Promise<void> {
  const total = (column: string, among: readonly Field[]): Sql =>
    joined([0, ...among.map(({ verdicts }) => sql`${verdicts}.${ident(column)}::double`)], " + ");
  const ruled = fields.filter(({ rule }) => rule.take !== "trusted");
  await db.run(sql`
    create or replace table donors as
    select e, records.r as donor, ${joined(fields.map(({ value }) => value))}
    from records ${joined(
      fields.map(({ verdicts }) => sql`positional join ${verdicts}`),
      " ",
    )}
    qualify count(*) over (partition by e) > 1 and row_number() over (
      partition by e
      order by (${total("won", ruled)})::double desc, ${total("is_real", fields)} desc, ${total("weight", fields)} desc, ${total("picked", fields)} desc, records.r
    ) = 1`);
  for (const { verdicts, value } of fields) {
    // Where the donor's value had won anyway, the cell keeps its preferred spelling and its reasons.
    await db.run(sql`
      update ${verdicts} as verdict set picked = usable and verdict.r = donor, won = usable and agrees,
        reason = case when usable and agrees then ${REASON.together} when is_real then ${REASON.apart} else ${REASON.placeholder} end
      from (
        select r, donor, records.${value} is not distinct from donors.${value} as agrees from records join donors using (e)
        where donor in (select r from ${verdicts} where not won)
      ) as member where verdict.r = member.r`);
  }
}

/** Where a person has given the value, the offers only agree with it or not. */
export function overrule(db: Database, { verdicts, text, index }: Field): Promise<void> {
  return db.run(sql`
    update ${verdicts} as verdict set picked = false, respelled = null, won = agrees,
      reason = if(agrees, ${REASON.confirmed}, ${REASON.overruled})
    from (
      select r, coalesce(lower(trim(${text})) = lower(trim(pinned)), false) as agrees
      from records join pins using (e) where field = ${index}
    ) as member where verdict.r = member.r`);
}
