import { grouped } from "@/algorithms/grouping";
import { followNames } from "@/core/edits/follow-names";
import { columnProblems } from "@/core/gather";
import { firstPort } from "@/core/node";
import type { Step } from "@/core/plan";
import { settingsSchema } from "@/core/settings-schema";
import { quotedList } from "@/core/words";
import type { Consultation } from "./consultation";
import type { Past } from "./history";
import { resemblance } from "./portrait";
import { type Suggestion, single } from "./suggestion";

/** A step of another pipeline whose first input comes from a node of the type that was asked about. */
export interface Sequel {
  readonly past: Past;
  readonly step: Step;
}

const MOST_TRIED = 30;

/** By type: what followed such a node elsewhere. The steps inside a composite are nobody's choice. */
export function sequelsOf({ history, step: asked, feeds: [feed] }: Consultation): Map<string, Sequel[]> {
  const sequels = history.flatMap((past) => {
    const types = new Map(past.plan.steps.map(({ id, spec }) => [id, spec.type]));
    return past.plan.steps
      .filter(({ id, spec, inputs }) => {
        const wires = inputs[firstPort(spec.inputs) ?? ""] ?? [];
        const isWritten = past.pipeline.nodes.some(
          (node) => node.id === id || (node.body && id.startsWith(`${node.id}/`)),
        );
        return isWritten && wires.some((wire) => types.get(wire.step) === asked.spec.type && wire.port === feed.port);
      })
      .map((step) => ({ past, step }));
  });
  return grouped(sequels, ({ step }) => step.spec.type);
}

export function habitInWords({ step }: Consultation, sequels: readonly Sequel[]): string {
  const names = [...new Set(sequels.map(({ past }) => past.pipeline.name))];
  return `It followed ${step.spec.title} in ${quotedList(names, 2)}.`;
}

/** A step that followed such a node on a similar table, with its settings, if this table has all that they name. */
export async function repeatSequel(
  consultation: Consultation,
  sequels: readonly Sequel[],
): Promise<Suggestion | undefined> {
  const {
    feeds: [feed],
    portrait,
  } = consultation;
  const [table] = feed.tables;
  if (!table || feed.collection) return undefined;
  for (const { past, step } of sequels.slice(0, MOST_TRIED)) {
    const { spec, config, inputs } = step;
    const [port = "", otherPort] = Object.keys(inputs).filter((name) => inputs[name]?.length);
    const [wire, otherWire] = inputs[port] ?? [];
    const [before] = (wire && !otherPort && !otherWire && (await past.gave(wire))?.tables) || [];
    if (!before || spec.role || spec.tunes) continue;
    const { score, counterparts } = resemblance(await portrait(before), await portrait(table));
    let isWhole = score > 0;
    const followed = followNames(settingsSchema(spec), config, {
      column(name) {
        if (!counterparts.has(name) && before.columns.some((column) => column.name === name)) isWhole = false;
        return counterparts.get(name) ?? name;
      },
      table: (name) => (name.toLowerCase() === before.name.toLowerCase() ? table.name : name),
    }) as Record<string, unknown>;
    const { data: settings } = spec.settings.safeParse(followed);
    const given = Object.fromEntries(
      Object.entries(spec.inputs).map(([name, { kind }]) => {
        const tables = name === port ? [table] : [];
        return [name, kind === "tables" ? tables : tables[0]];
      }),
    );
    if (!isWhole || !settings || columnProblems(spec, given as never, settings).length > 0) continue;
    const reason = `It followed ${consultation.step.spec.title} on a similar table in "${past.pipeline.name}", and is set up as it was there.`;
    return { type: spec.type, reasons: [reason], graph: single(spec.type, { [port]: "$0" }, followed), inline: false };
  }
  return undefined;
}
