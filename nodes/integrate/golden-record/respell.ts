import type { Database } from "@/engine/database";
import { joined, type Sql, sql } from "@/engine/sql";
import { isImplied, LEAST_ENTITIES, type SpellingGroup } from "./spelling-rules";
import type { Field } from "./stage";
import { CASE_STYLES, INVERTED } from "./variants";

const MOST_RULES = 60;
/** The share of a source's values that must be `Last, First` for that to be its house style. */
const CUSTOM = 0.9;

/**
 * Carries the applied rules to the chosen values that had no better spelling beside them, where that cannot change
 * their meaning: `Chris` is never made `Christopher` because some other Chris is one. Sets `respelled` in the verdicts.
 */
export async function respellChosen(db: Database, field: Field, groups: readonly SpellingGroup[]): Promise<void> {
  const rules = groups
    .filter(({ applied, entities }) => applied && entities >= LEAST_ENTITIES)
    .slice(0, MOST_RULES)
    .filter((group) => !isImplied(group, groups));
  const steps: Sql[] = [];
  for (const group of rules) {
    const rewritten = await rewriting(db, field, group);
    if (rewritten) steps.push(rewritten);
  }
  const recasing = rules.filter(({ rule, to }) => rule === "case" && to === CASE_STYLES.mixed);
  if (steps.length + recasing.length === 0) return;

  let chosen = sql`select r, s, ${field.value} as original, original as text from records semi join (from ${field.verdicts} where picked) using (r)`;
  for (const step of steps) chosen = sql`select r, s, original, coalesce(${step}, text) as text from (${chosen})`;
  if (recasing.length > 0) {
    const folded = recasing.map(({ from }) => (from === CASE_STYLES.upper ? sql`upper(text)` : sql`lower(text)`));
    chosen = sql`
      select r, original, coalesce(twin, text) as text from (${chosen}) left join (
        select lower(twin) as folded, first(twin order by uses desc, twin) as twin
        from (select ${field.value} as twin, count(*) as uses from records group by all)
        where twin not in (upper(twin), lower(twin)) group by all
      ) on folded = if(text in (${joined(folded)}), lower(text), null)`;
  }
  await db.run(sql`
    update ${field.verdicts} as verdict set respelled = text from (${chosen}) as chosen
    where verdict.r = chosen.r and text <> original`);
}

/** The new `text` of a record of source `s`, or null where the rule does not apply. */
async function rewriting(
  db: Database,
  { value }: Field,
  { rule, from, to, writers }: SpellingGroup,
): Promise<Sql | undefined> {
  const onlyIn = async (habit: Sql, rewritten: Sql): Promise<Sql | undefined> => {
    if (writers.length === 0) return undefined;
    const sources = await db.rows<{ s: number }>(sql`
      select s from records where s in (${joined(writers)}) and ${value} is not null group by s having ${habit}`);
    return sources.length > 0 ? sql`if(s in (${joined(sources.map(({ s }) => s))}), ${rewritten}, null)` : undefined;
  };
  switch (rule) {
    case "layout":
      return relayout(from, to);
    case "case":
      return to === CASE_STYLES.lower ? sql`if(contains(text, '@'), lower(text), null)` : undefined;
    case "order": {
      if (from !== INVERTED.from) return undefined;
      const pattern = "^\\s*([^,]*[^,\\s])\\s*,\\s*([^,]*[^,\\s])\\s*$";
      const habit = sql`avg(regexp_matches(${value}, ${pattern})::int) >= ${CUSTOM}`;
      return onlyIn(habit, sql`regexp_replace(text, ${pattern}, '\\2 \\1')`);
    }
    case "abbreviation":
    case "replacement": {
      // Only the last word, or the whole value: `St` at the start of a street's name is a saint.
      const ending = (words: string): string => `(?i)(^|\\s)${escaped(words)}\\.?\\s*$`;
      const habit = sql`not bool_or(regexp_matches(${value}, ${ending(to)}))`;
      const spelledOut = sql`regexp_replace(text, ${ending(from)}, ${`\\1${to.replaceAll("\\", "\\\\")}`})`;
      // A word that can be pronounced may be a name in its own right, unless it ends an address.
      const mayBeName = rule === "abbreviation" && /[aeiouy]/.test(from.slice(1));
      return onlyIn(habit, mayBeName ? sql`if(regexp_matches(text, '\\d'), ${spelledOut}, null)` : spelledOut);
    }
    default:
      return undefined;
  }
}

function relayout(from: string, to: string): Sql {
  let position = 1;
  const pieces = (to.match(/9+|[^9]+/g) ?? []).map((piece) => {
    if (!piece.startsWith("9")) return sql`${piece}`;
    position += piece.length;
    return sql`substr(regexp_replace(text, '\\D', '', 'g'), ${position - piece.length}, ${piece.length})`;
  });
  const pattern = escaped(from).replaceAll("9", "\\d");
  return sql`if(regexp_full_match(trim(text), ${pattern}), ${joined(pieces, " || ")}, null)`;
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
