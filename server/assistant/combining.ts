import type { PipelineNode } from "@/core/pipeline";
import { isSameTellingName } from "@/core/precedent";
import type { Table } from "@/core/table";
import { count, quotedList } from "@/core/words";
import type { Consultation } from "./consultation";
import { type Portrait, resemblance, sharedValues } from "./portrait";
import { type Suggestion, single } from "./suggestion";

const MOST_COMPARED = 12;

type Portrayed = { readonly table: Table; readonly portrait: Portrait };

/** How several tables could become one: stacked as they are, stacked once their columns are matched, or joined. */
export async function waysToCombine({ feeds, portrait }: Consultation): Promise<Suggestion[]> {
  const tables = feeds.flatMap((feed) => feed.tables);
  if (tables.length < 2) return [];
  const links = feeds.map((_, index) => `$${index}`);
  const heading = ({ columns }: Table): string => JSON.stringify(columns.map(({ name }) => name.toLowerCase()).sort());
  if (new Set(tables.map(heading)).size === 1) {
    const reasons = [
      `${quotedList(
        tables.map(({ name }) => name),
        3,
      )} have the same columns.`,
    ];
    return [{ type: "union", reasons, graph: single("union", { tables: links }), inline: false }];
  }

  const portrayed: Portrayed[] = [];
  for (const table of tables.slice(0, MOST_COMPARED)) portrayed.push({ table, portrait: await portrait(table) });
  const pairs = portrayed.flatMap((one, index) =>
    portrayed.slice(index + 1).map((other) => ({ one, other, ...resemblance(one.portrait, other.portrait) })),
  );
  const alike = pairs.filter(({ score }) => score > 0);
  const suggestions: Suggestion[] = [];
  // Matching stacks every table, so most of them must be of one sort.
  if (2 * new Set(alike.flatMap(({ one, other }) => [one, other])).size > portrayed.length) {
    const reasons = alike
      .filter(({ one, other }) => heading(one.table) !== heading(other.table))
      .map(({ one, other, counterparts }) => {
        const [from, to] = [...counterparts].find(([a, b]) => a.toLowerCase() !== b.toLowerCase()) ?? [];
        const example = from ? `, such as "${from}" and "${to}"` : "";
        return `"${one.table.name}" and "${other.table.name}" have ${count(counterparts.size, "column")} alike${example}.`;
      });
    const nodes: PipelineNode[] = [
      { id: "match_schemas", type: "match-schemas", inputs: { sources: links } },
      { id: "map_to_target", type: "map-to-target", inputs: { sources: links, matches: "match_schemas" } },
    ];
    if (reasons.length > 0) suggestions.push({ type: "match-schemas", reasons, graph: { nodes }, inline: false });
  }
  const reasons = pairs
    .filter(({ score }) => score === 0)
    .flatMap(({ one, other }) => reference(one, other) ?? reference(other, one) ?? []);
  if (reasons.length > 0)
    suggestions.push({ type: "find-joins", reasons, graph: single("find-joins", { tables: links }), inline: false });
  return suggestions;
}

function reference(from: Portrayed, to: Portrayed): string | undefined {
  for (const key of to.portrait.filter(({ isUnique }) => isUnique)) {
    const names = [key.name, `${to.table.name.replace(/s$/, "")}_${key.name}`];
    const column = from.portrait.find(
      (each) => names.some((name) => isSameTellingName(each.name, name)) || sharedValues(each, key) >= 0.5,
    );
    if (column)
      return `"${column.name}" of "${from.table.name}" seems to refer to "${key.name}" of "${to.table.name}".`;
  }
  return undefined;
}
