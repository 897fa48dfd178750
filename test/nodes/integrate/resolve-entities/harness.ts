import { pairQuestion } from "@/nodes/integrate/resolve-entities/questions";
import type { ResolveReport } from "@/nodes/integrate/resolve-entities/report";
import { type Call, decision, Lab, type Row } from "../../../support/lab";
import type { Population } from "../../../support/populations";

/** Runs the node on tables that are keyed by `id`. */
export async function resolveRows(sources: Record<string, readonly Row[]>, call: Call = {}, lab = new Lab()) {
  const records = [];
  for (const [name, rows] of Object.entries(sources)) records.push(await lab.table(name, rows, { key: "id" }));
  const result = await lab.run("resolve-entities", { ...call, inputs: { records, ...call.inputs } });
  const entityOf = new Map((await result.rows()).map((row) => [row.id as string, row.entity_id as string]));
  const groups = new Map<string, string[]>();
  for (const [id, entity] of entityOf) groups.set(entity, [...(groups.get(entity) ?? []), id].sort());
  return {
    ...result,
    report: result.report as unknown as ResolveReport,
    entityOf,
    /** The entities of several records, each as its ids. */
    merged: [...groups.values()]
      .filter((ids) => ids.length > 1)
      .map((ids) => ids.join(" "))
      .sort(),
  };
}

export function resolvePopulation({ sources, duplicateFree }: Population, call: Call = {}, lab = new Lab()) {
  return resolveRows(sources, { ...call, settings: { duplicateFree, ...call.settings } }, lab);
}

export function decide(a: string, b: string, match: boolean, source = "records") {
  return decision(pairQuestion, { records: [a, b].map((key) => ({ source, key })) }, { match });
}

export const ADA = { name: "Ada Quill", email: "ada@example.org", born: "1980-02-03" };
export const BRAM = { name: "Bram Tolley", email: "tolley@example.net", born: "1975-11-30" };
export const CLEO = { name: "Cleo Marsh", email: "c.marsh@example.com", born: "1992-06-14" };
export const DOV = { name: "Dov Arkwright", email: "dov61@example.org", born: "1961-09-09" };

export function withIds(rows: Record<string, Row>) {
  return Object.entries(rows).map(([id, cells]) => ({ id, ...cells }));
}
