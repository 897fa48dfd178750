import type { Field } from "../rules/field";

/** A change that some evidence calls for in one cell. */
export interface Fix {
  readonly row: number;
  readonly field: Field;
  /** The code of the new value. */
  readonly after: number;
  /** Decisions are filed under this phrase, so it must not change from run to run. */
  readonly rule: string;
  readonly reason: string;
  readonly confidence: number;
  readonly sure: boolean;
}

/** A value for each of some cells. */
export class Cells<Value> {
  private readonly byField = new Map<Field, Map<number, Value>>();

  get(field: Field, row: number): Value | undefined {
    return this.byField.get(field)?.get(row);
  }

  set(field: Field, row: number, value: Value): void {
    const rows = this.byField.get(field) ?? new Map<number, Value>();
    this.byField.set(field, rows.set(row, value));
  }

  *values(): Generator<Value> {
    for (const rows of this.byField.values()) yield* rows.values();
  }
}

/** The first fix that is sure for each cell, or else its first. */
export function bestFixes(fixes: Iterable<Fix>): Fix[] {
  const best = new Cells<Fix>();
  for (const fix of fixes) {
    const rival = best.get(fix.field, fix.row);
    if (!rival || (fix.sure && !rival.sure)) best.set(fix.field, fix.row, fix);
  }
  return [...best.values()];
}

const LONGEST_QUOTED = 60;

export function quoted(text: string | null): string {
  if (text === null) return "nothing";
  const chars = [...text];
  return `"${chars.length > LONGEST_QUOTED ? `${chars.slice(0, LONGEST_QUOTED).join("")}…` : text}"`;
}
