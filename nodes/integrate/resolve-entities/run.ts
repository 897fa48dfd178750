import { UserError } from "@/core/errors";
import { columnNames, KEY, type Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import { defineStatefulRunner, type RunContext } from "@/engine/runner";
import { sql } from "@/engine/sql";
import { like } from "@/engine/tables";
import { Handover } from "./pairs/earlier";
import { FILE_FORMAT } from "./pairs/files";
import { loadRecords, type Numbering, numberRecords, planFields, stacked } from "./records/load";
import type { FieldPlan } from "./records/records";
import type { ResolveReport } from "./report";
import { resolve } from "./resolve";
import { firstIdentities, type Identities, nextIdentities } from "./results/lasting-ids";
import { writeCompared, writePairs, writeRecords } from "./results/outputs";
import { type Summary, summarise } from "./results/summary";
import { askRound } from "./review/ask";
import { loadVerdicts } from "./review/verdicts";
import { columnsInRules, type MatchRule, namedColumns, type Settings } from "./settings";
import { resolveEntities } from "./spec";
import { study } from "./study";
import { WORTH_THREADS } from "./work/effort";
import { withCrew } from "./work/pool";
import { Shelf } from "./work/shelf";
import { comparing, describing } from "./work/stages";

type Context = RunContext<typeof resolveEntities.inputs, Settings>;

/** The entities, under provisional ids. */
type Provisional = {
  readonly records: Table;
  readonly pairs: Table;
  readonly compared: Table;
  readonly summary: Summary;
};

const KEY_FIELD: FieldPlan = { column: KEY, role: "code", comparison: "exact" };
const KEY_RULE: MatchRule = { when: [{ column: KEY, is: "same" }], verdict: "match" };

export const runner = defineStatefulRunner(resolveEntities, {
  parts: [comparing.part, describing.part],

  async run(context): Promise<Provisional> {
    const { id, db, inputs, progress } = context;
    const { sharedKey, rules, duplicateFree } = context.settings;
    const settings = { ...context.settings, rules: sharedKey ? [...rules, KEY_RULE] : rules };
    const [first] = inputs.records;
    if (!first) throw new UserError("There are no tables of records to resolve.");
    const rows = stacked(context, inputs.records);
    const columns = [...new Set(inputs.records.flatMap(columnNames))];

    const shelf = await shelfFor(context);
    progress("Reading the records", 0);
    const total = inputs.records.reduce((sum, table) => sum + table.rows, 0);
    const { studied, resolution, verdicts, skipped } = await withCrew(async (crew) => {
      if (total >= WORTH_THREADS.records) crew.muster();
      const numbering = await numberRecords(context, rows, duplicateFree);
      await checkSources(context, numbering);
      const compared = { columns: comparable(context, columns), count: total };
      const decided = await loadVerdicts(context, inputs.labels);
      const records = await shelf.hold("records", async () => {
        const plans = await planFields(context, rows, compared, context.settings);
        return loadRecords(context, rows, numbering, sharedKey ? [...plans, KEY_FIELD] : plans, crew);
      });
      progress("Comparing likely pairs", 0.25);
      const studied = await study(records, settings, {
        crew,
        shelf,
        handover: new Handover(context, records, crew, shelf),
      });
      progress("Forming entities", 0.7);
      return { ...decided, studied, resolution: await resolve(studied, decided.verdicts, settings, crew) };
    });

    await askRound(context, { rows, columns, records: studied.records }, resolution, skipped);
    const summary = await summarise(db, studied, resolution, { columns, verdicts, settings });
    warnOfContradictions(context, summary);
    return {
      records: await writeRecords(context, rows, resolution, inputs.records.length === 1 ? like(first) : { name: id }),
      pairs: await writePairs(context, studied, resolution, verdicts, id),
      compared: await writeCompared(context, studied.candidates, settings.listCompared, id),
      summary,
    };
  },

  async settle({ records, pairs, compared, summary }, before: Identities | undefined, context) {
    const state = !before
      ? await firstIdentities(context, records, summary.entities, context.id)
      : before.basis === records.digest
        ? before
        : await nextIdentities(context, records, before, context.id);
    const report: ResolveReport = { ...summary, ids: state.counts };
    const outputs = {
      records: { ...state.records, ...like(records) },
      pairs,
      compared,
      changes: { ...state.changes, name: context.id },
      successors: { ...state.successors, name: context.id },
    };
    return { outputs, report, state };
  },
});

/** What is compared and learned without labels depends only on the records and the settings, so a round of answers reuses it. */
async function shelfFor(context: Context): Promise<Shelf> {
  const { questions: _, threshold: __, listCompared: ___, ...settings } = context.settings;
  const tables = context.inputs.records.map(({ digest, key }) => ({ digest, key }));
  return new Shelf(context, { tables, settings, format: FILE_FORMAT }, await context.hasCompany());
}

/** A key column names a record within its source, so it is compared only if the settings speak of it. */
function comparable({ inputs, settings }: Context, columns: readonly string[]): string[] {
  const keys = inputs.records.map((table) => table.key);
  const ignored = columnsInRules(settings).filter(
    (column) => settings.columns.findLast((choice) => choice.column === column)?.role === "ignore",
  );
  if (ignored.length > 0)
    throw new UserError(`A rule uses ${quotedList([...new Set(ignored)])}, which is set not to be compared.`);
  if (settings.matcher === "rules" && settings.rules.length === 0 && !settings.sharedKey) {
    throw new UserError("The matcher is set to use your rules alone, but there are none. Add a rule.");
  }
  const named = namedColumns(settings);
  return columns.filter((column) => !keys.includes(column) || named.includes(column));
}

async function checkSources({ db, inputs, settings, warn }: Context, { sources }: Numbering): Promise<void> {
  const known = sources.map(({ name }) => name);
  const unknown = settings.duplicateFree.filter((name) => !known.includes(name));
  if (unknown.length > 0 && known.length > 0) {
    warn(
      `No record comes from ${quotedList(unknown)}, listed as free of duplicates. The sources are ${quotedList(known)}.`,
    );
  }
  if (inputs.records.length === 1) return;
  const [twice] = await db.rows<{ _source: string; _key: string }>(sql`
    select _source, _key from origins group by all having count(*) > 1 order by all limit 1`);
  if (twice)
    throw new UserError(
      `The record "${twice._key}" of "${twice._source}" arrives in more than one table. Connect each record once.`,
    );
}

function warnOfContradictions({ warn }: Context, { contradictions }: Summary): void {
  const [first] = contradictions;
  if (!first) return;
  const [a, b] = first.records;
  const reason =
    first.against === "never" ? "records that were decided apart" : "two records of a source without duplicates";
  warn(
    `${count(contradictions.length, "decision")} to match could not be honoured. Matching "${a.key}" of "${a.source}" with "${b.key}" of "${b.source}" would join ${reason}.`,
  );
}
