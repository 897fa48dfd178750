import { grouped } from "@/algorithms/grouping";
import { countryOf } from "./countries";
import { detectKind } from "./detect";
import { readEmail } from "./emails";
import { SURE } from "./outcome";
import { readName } from "./people";
import { looksLikePhone } from "./phones";
import type { Kind } from "./report";

export interface ContactSurvey {
  readonly holds: Kind;
  /** Two values that show it to be written in more than one way, or one and what it should be. */
  readonly clash?: readonly [string, string];
}

const JUDGED = 200;

/** What a column of text holds, going by its distinct values. One that keeps to a format of its own has no clash. */
export function surveyContacts(column: string, values: readonly string[]): ContactSurvey | undefined {
  const holds = detectKind(column, values.slice(0, JUDGED), true);
  return holds && { holds, clash: clashIn(holds, values) };
}

function clashIn(holds: Kind, values: readonly string[]): ContactSurvey["clash"] {
  if (holds === "address") return undefined;
  if (holds === "phone") {
    const marks = (value: string): string => [...new Set(value.trim().replace(/\d/g, ""))].sort().join("");
    const layouts = [...grouped(values.filter(looksLikePhone), marks).values()].sort((a, b) => b.length - a.length);
    return pairOf(layouts.flatMap((alike) => alike.slice(0, 1)));
  }
  if (holds === "country") {
    const spellings = grouped(new Set(values.map((value) => value.trim())), (value) => countryOf(value));
    // England and Scotland have one code, but are not two ways of writing it.
    const clashes = [...spellings].flatMap(([country, written]) => {
      const odd = country && written.find((value) => value === value.toUpperCase() || value === value.toLowerCase());
      return odd && written.length > 1 ? [[odd, ...written.filter((value) => value !== odd)]] : [];
    });
    return pairOf(clashes[0] ?? []);
  }
  for (const value of values) {
    const { change } = holds === "email" ? readEmail(value) : readName(value);
    if (change && change.confidence >= SURE && change.after !== value.trim()) return [value, change.after];
  }
  return undefined;
}

function pairOf([one, other]: readonly string[]): ContactSurvey["clash"] {
  return one !== undefined && other !== undefined ? [one, other] : undefined;
}
