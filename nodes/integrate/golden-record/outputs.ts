import type { Table } from "@/core/table";
import { ident, joined, type Sql, sql } from "@/engine/sql";
import { keyFrom } from "@/engine/tables";
import { asText, converted, fits, TEXT } from "../column-types";
import type { Fusion } from "./fuse";
import { PIN_IN_WORDS, reasonInWords } from "./reasons";
import type { Field, GoldenContext } from "./stage";

export async function writeGolden(context: GoldenContext, fields: readonly Field[]): Promise<Table> {
  const { id, db, tables, settings } = context;
  await db.run(sql`
    create table heads as
    select e, entity, record_key from records qualify e is distinct from lag(e) over ()`);
  const columns: Sql[] = [];
  for (const field of fields) {
    await db.run(sql`create table ${goldenOf(field)} as ${await goldenValues(context, field)}`);
    columns.push(sql`${goldenOf(field)}.value as ${ident(field.name)},`);
  }
  const query = sql`
    select heads.entity as ${ident(settings.entity)}, ${joined(columns, " ")}
      ${id} as _source, coalesce(heads.entity::varchar, heads.record_key) as _key
    from heads ${joined(
      fields.map((field) => sql`positional join ${goldenOf(field)}`),
      " ",
    )}`;
  return tables.write(query, { name: id, key: settings.entity });
}

/** The table of a field's golden values: `e` and `value`, in order of `e`. */
export function goldenOf({ index }: Field): Sql {
  return ident(`golden${index}`);
}

async function goldenValues({ db, warn }: GoldenContext, field: Field): Promise<Sql> {
  const { rule, value, text, verdicts, index, name } = field;
  const picked = sql`from records positional join ${verdicts} where picked`;
  let chosen = sql`select e, ${field.type === TEXT ? sql`coalesce(respelled, ${value})` : value} as value ${picked}`;
  if (rule.take === "all") {
    chosen = sql`select e, string_agg(distinct text, '; ' order by text) as value from (select e, coalesce(respelled, ${text}) as text ${picked}) group by e`;
  } else if (rule.take === "sum" && field.type !== TEXT) {
    // In a fixed order, because the sum of floating-point numbers depends on it.
    chosen = sql`select e, sum(${value} order by records.r) as value ${picked} group by e`;
  }

  const natural = (await db.describe(chosen))[1]?.type ?? TEXT;
  const pins = sql`(from pins where field = ${index})`;
  const [misfit] = await db.rows<{ pinned: string }>(sql`
    select pinned from ${pins} where pinned is not null and not ${fits(sql`pinned`, TEXT, natural)} order by 1 limit 1`);
  if (misfit)
    warn(`"${name}" becomes text, because the value "${misfit.pinned}" that a person gave is not a ${natural}.`);
  const type = misfit ? TEXT : natural;
  return sql`
    select e, if(reason is null, ${converted(sql`value`, natural, type)}, ${converted(sql`pinned`, TEXT, type)}) as value
    from heads left join (${chosen}) using (e) left join ${pins} using (e) order by e`;
}

export function writeProvenance(
  { id, tables, inputs, settings }: GoldenContext,
  fusions: readonly Fusion[],
): Promise<Table> {
  const entity = asText(sql`entity`, inputs.records.columns.find(({ name }) => name === settings.entity)?.type ?? TEXT);
  const offers = fusions.map(({ field: { name, value, text, verdicts, rule, index }, accuracy }) => {
    const percentages = sql`[${joined([...accuracy].map((share) => Math.round(100 * share)))}]::int[]`;
    const reason = reasonInWords(rule, sql`(${percentages})[s + 1]`);
    return sql`
      select ${entity}, ${name}, source, _key, ${text}, won, round(weight::double, 3),
        if(respelled is null, ${reason}, ${reason} || ' A spelling rule writes it "' || respelled || '".'),
        ${id}, record_key || ${`-${index}`}
      from records positional join ${verdicts} where ${value} is not null`;
  });
  const names = sql`[${joined(fusions.map(({ field }) => field.name))}]::varchar[]`;
  const pins = sql`(
    select ${entity} as entity, (${names})[field + 1] as "column", null::varchar as source, null::varchar as key,
      pinned as value, true as won, 1::double as weight, ${PIN_IN_WORDS} as reason,
      ${id} as _source, ${keyFrom([sql`record_key`, sql`field`])} as _key
    from pins join heads using (e) order by field, e)`;
  return tables.write(joined([pins, ...offers], " union all "), { name: `${id}_provenance` });
}
