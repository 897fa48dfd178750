import { exactPattern, stemOf } from "@/core/file-names";
import type { ProposedSeries } from "../report";
import { dateIn } from "./file-dates";

/** Groups the files whose paths differ only in a date. */
export function proposeSeries(files: readonly string[]): ProposedSeries[] {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const date = dateIn(file);
    if (!date) continue;
    const wildcard = date[0].split("/").fill("*").join("/");
    const pattern =
      exactPattern(file.slice(0, date.index)) + wildcard + exactPattern(file.slice(date.index + date[0].length));
    groups.set(pattern, [...(groups.get(pattern) ?? []), file]);
  }
  return [...groups]
    .filter(([, members]) => members.length > 1)
    .map(([pattern, members]) => ({ name: seriesName(pattern), pattern, files: members }));
}

/** What is left of a pattern without its wildcards: `crm` for `crm-*.csv`. */
export function seriesName(pattern: string): string {
  const parts = stemOf(pattern)
    .split("/")
    .map((part) => part.replace(/[-_. ]*(?<!\\)([*?]+|\[.*?\]|\{.*?\})[-_. ]*/g, "-").replace(/^-+|-+$|\\/g, ""));
  return parts.filter(Boolean).join("/") || "series";
}
