import { kindOf } from "@/core/column-kind";
import { findBrokenRules } from "@/nodes/clean/discover-rules/inspect";
import { sureDisguises } from "@/nodes/clean/find-disguised-missing/inspect";
import { surveyContacts } from "@/nodes/clean/standardise-contacts/inspect";
import { KINDS } from "@/nodes/clean/standardise-contacts/report";
import { sureVariants } from "@/nodes/clean/standardise-values/inspect";
import { countUntidy } from "@/nodes/columns/clean-text/inspect";
import { tryParsing } from "@/nodes/columns/parse/inspect";
import type { Sample, SampledColumn } from "./sample";
import { quoted, type Symptom } from "./suggestion";

/** What is wrong with a table's cells, in the order in which it is best mended. */
export async function findSymptoms(sample: Sample): Promise<Symptom[]> {
  const texts = sample.columns.filter(({ type, filled }) => type === "VARCHAR" && filled > 0);
  const contacts = mixedContacts(texts);
  const found = [
    ...(await untidyText(sample, texts)),
    ...(await disguises(sample)),
    ...(await unparsed(sample, texts)),
    ...contacts,
    ...variants(texts.filter(({ name }) => !contacts.some(({ columns }) => columns.includes(name)))),
  ];
  const explained = new Set(found.flatMap(({ columns }) => columns));
  return [...found, ...(await brokenRules(sample, explained)), ...gaps(sample)];
}

type Finding = { readonly column: string; readonly reason: string };

function symptom(
  type: string,
  findings: readonly Finding[],
  config?: (columns: string[]) => Symptom["config"],
): Symptom[] {
  const columns = [...new Set(findings.map(({ column }) => column))];
  if (columns.length === 0) return [];
  return [{ type, columns, reasons: findings.map(({ reason }) => reason), config: config?.(columns) }];
}

async function untidyText({ session, table, rows }: Sample, texts: readonly SampledColumn[]): Promise<Symptom[]> {
  const findings: Finding[] = [];
  for (const { name: column } of texts) {
    const cells = await countUntidy(session, table, column);
    if (cells > 0)
      findings.push({ column, reason: `"${column}" has stray spaces or hidden characters in ${rows(cells)}.` });
  }
  return symptom("clean-text", findings, (columns) => ({ columns }));
}

async function disguises({ session, table, rows }: Sample): Promise<Symptom[]> {
  const findings = (await sureDisguises(session, table)).map(({ column, value, count }) => ({
    column,
    reason: `"${column}" holds ${quoted(value)} in ${rows(count)}.`,
  }));
  return symptom("find-disguised-missing", findings, (columns) => ({ columns }));
}

const LEAST_PARSED = 0.9;
const NOUNS = { number: "numbers", date: "dates", timestamp: "dates and times" } as const;

async function unparsed({ session, table, rows }: Sample, texts: readonly SampledColumn[]): Promise<Symptom[]> {
  const findings: (Finding & { as: string; missing: readonly string[]; failed: number })[] = [];
  for (const { name: column, role, tallies } of texts) {
    const has = (pattern: RegExp): boolean => tallies.some(({ value }) => pattern.test(value));
    // Leading zeros make it a code, whatever it is called.
    if (role !== "date" && (role !== "number" || has(/^0\d/))) continue;
    const as = role === "number" ? "number" : has(/\d:\d\d/) ? "timestamp" : "date";
    const trial = await tryParsing(session, table, { column, as });
    if (!trial || trial.parsed === 0 || trial.parsed < LEAST_PARSED * (trial.parsed + trial.failed)) continue;
    const rest = trial.failed > 0 ? ` ${rows(trial.failed)} would be set aside.` : "";
    findings.push({ column, as, ...trial, reason: `"${column}" is text, but holds ${NOUNS[as]}.${rest}` });
  }
  const missing = [...new Set(findings.flatMap((finding) => finding.missing))];
  return symptom("parse", findings, () => ({
    columns: findings.map(({ as, column }) => ({ as, column })),
    ...(missing.length > 0 && { missing }),
    ...(findings.some(({ failed }) => failed > 0) && { onFailure: "set-aside" }),
  }));
}

function mixedContacts(texts: readonly SampledColumn[]): Symptom[] {
  const findings = texts.flatMap(({ name: column, tallies }) => {
    const { holds, clash } =
      surveyContacts(
        column,
        tallies.map(({ value }) => value),
      ) ?? {};
    if (!holds || !clash) return [];
    const [one, other] = clash.map(quoted);
    const reason =
      holds === "phone" || holds === "country"
        ? `"${column}" has ${KINDS[holds].toLowerCase()} in several forms, such as ${one} and ${other}.`
        : `"${column}" has ${one} for ${other}.`;
    return { column, holds, reason };
  });
  const columns = findings.map(({ column, holds }) => ({ column, holds }));
  return symptom("standardise-contacts", findings, () => ({ columns, split: false }));
}

const MOST_STANDARDISED = 2;

function variants(texts: readonly SampledColumn[]): Symptom[] {
  return texts
    .filter(
      ({ distinct, filled, tallies, role }) =>
        distinct === tallies.length && 2 * distinct <= filled && !["long-text", "code"].includes(role),
    )
    .flatMap(({ name: column, tallies }) => {
      const [first, ...others] = sureVariants(tallies);
      if (!first) return [];
      const more = others.length > 0 ? `, and ${others.length} more like that` : "";
      const reason = `"${column}" has both ${quoted(first.winner)} and ${quoted(first.value)}${more}.`;
      return symptom("standardise-values", [{ column, reason }], () => ({ column }));
    })
    .slice(0, MOST_STANDARDISED);
}

const MOST_RULE_COLUMNS = 20;

/** A column whose faults are `explained` breaks rules through those. */
async function brokenRules(
  { session, table, columns, rows }: Sample,
  explained: ReadonlySet<string>,
): Promise<Symptom[]> {
  const repeating = columns.filter(({ distinct, filled }) => distinct > 1 && 2 * distinct <= filled);
  if (repeating.length < 2) return [];
  const broken = await findBrokenRules(session, { ...table, columns: repeating.slice(0, MOST_RULE_COLUMNS) });
  const findings = broken
    .filter(({ column }) => !explained.has(column))
    .map(({ given, column, violations }) => ({
      column,
      reason: `"${column}" follows from "${given}", except in ${rows(violations)}.`,
    }));
  return symptom("repair", findings);
}

/** Only measures and categories can be estimated, and only from enough other cells. */
function gaps({ table, columns, rows }: Sample): Symptom[] {
  const findings = columns
    .filter(({ type, role }) => (role === "number" && kindOf(type) === "number") || role === "category")
    .filter(({ filled, distinct }) => filled < table.rows && filled >= Math.max(20, table.rows / 2) && distinct > 1)
    .map(({ name: column, filled }) => ({ column, reason: `"${column}" is empty in ${rows(table.rows - filled)}.` }));
  return symptom("impute", table.columns.length > 1 ? findings : [], (named) => ({ columns: named }));
}
