import { type Sketch, sharedHashes, unpackSketch } from "@/algorithms/sketch";
import { type KeyName, readKeyNames, thingOfTable } from "../key-names";
import { isUnique } from "../profile/candidate-keys";
import type { ColumnProfile, TableProfile, ValueSketch } from "../profile/report";
import { SAMPLE_SIZE } from "../profile/tally";
import { conceptFinder } from "./concepts";
import type { Concept } from "./report";

export interface TableNode {
  readonly profile: TableProfile;
  readonly thing: readonly string[];
  readonly columns: readonly ColumnNode[];
}

/** A profiled column, made ready to compare. */
export interface ColumnNode {
  /** Its place among all the columns. */
  readonly id: number;
  readonly table: TableNode;
  readonly profile: ColumnProfile;
  readonly name: KeyName;
  /** What the prefix of its values names, as `CUST-17` does customers. */
  readonly prefixThing: readonly string[];
  readonly concept: string | undefined;
  /** Whether its values hardly ever repeat. A key with a few duplicates is still one. */
  readonly isKey: boolean;
  /** Its values, and then the same without their prefix, if they have one. None if they cannot join anything. */
  readonly sets: readonly ValueSet[];
}

export interface ValueSet {
  readonly column: ColumnNode;
  readonly hashes: Sketch;
  /** The share of the values that the sketch holds. */
  readonly rate: number;
  readonly size: number;
  readonly run: ValueSketch["run"];
  readonly prefix: string;
}

const NEARLY_UNIQUE = 0.97;

export function tableNodes(profiles: readonly TableProfile[], concepts: readonly Concept[]): TableNode[] {
  const conceptOf = conceptFinder(concepts);
  let id = 0;
  return profiles.map((tableProfile) => {
    const columns: ColumnNode[] = [];
    const table = { profile: tableProfile, thing: thingOfTable(tableProfile.table), columns };
    const names = readKeyNames(tableProfile.columns.map(({ column }) => column));
    for (const [place, profile] of tableProfile.columns.entries()) {
      const sets: ValueSet[] = [];
      const name = names[place] as KeyName;
      const filled = profile.rows - profile.nulls - profile.empty;
      const isKey = filled > profile.rows / 2 && (isUnique(profile) || profile.distinct >= NEARLY_UNIQUE * filled);
      const prefixThing = profile.prefix === "" ? [] : thingOfTable(profile.prefix);
      const concept = conceptOf(table, profile, name);
      const column = { id: id++, table, profile, name, prefixThing, concept, isKey, sets };
      if (profile.sketch.hashes !== "" && profile.meaning !== "flag") {
        sets.push(valueSet(column, profile.sketch, ""));
        if (profile.bare) sets.push(valueSet(column, profile.bare, profile.prefix));
      }
      columns.push(column);
    }
    return table;
  });
}

function valueSet(column: ColumnNode, { hashes: packed, run }: ValueSketch, prefix: string): ValueSet {
  const hashes = unpackSketch(packed);
  const rate = Math.min(1, SAMPLE_SIZE / column.profile.distinct);
  return { column, hashes, rate, size: Math.round(hashes.length / rate), run, prefix };
}

/** Whether these are counting numbers from near zero, or days, which any other such column overlaps by chance. */
export function isSerial({ run, column }: ValueSet): boolean {
  if (!run) return false;
  return column.profile.type === "DATE" || run.greatest < 100 || (run.density >= 0.5 && run.least <= run.greatest / 2);
}

/**
 * How many values two sets share: exact if both are sketched whole, and otherwise an estimate. If they are fewer than
 * `wanted`, it may stop counting and give any number below that.
 */
export function sharedValues(a: ValueSet, b: ValueSet, wanted = 0): number {
  if (a.run && b.run && (a.column.profile.type === "DATE") === (b.column.profile.type === "DATE")) {
    if (a.run.least > b.run.greatest || a.run.greatest < b.run.least) return 0;
    const isGapless = b.rate === 1 && b.size === b.run.greatest - b.run.least + 1;
    if (isGapless && a.run.least >= b.run.least && a.run.greatest <= b.run.greatest) return a.size;
  }
  const rate = Math.min(a.rate, b.rate);
  return Math.min(a.size, b.size, sharedHashes(a.hashes, b.hashes, Math.floor(wanted * rate)) / rate);
}

/** From 0 to 1: how unlikely it is that `shared` of a set's values would be found in another by chance. */
export function distinctiveness(own: ValueSet, other: ValueSet, shared: number): number {
  const { run } = other;
  if (!run || !own.run) {
    const length = other.column.profile.meanLength - other.prefix.length;
    return 1 - Math.exp((-shared * Math.min(8, length ** 2 / 2)) / 12);
  }
  if (other.column.profile.type === "DATE") return 0;
  // Small numbers are everywhere, and so are years.
  const magnitude = Math.min(1, Math.max(0, Math.log10(Math.abs(own.run.greatest) + 1) - 1.5) / 2);
  const isYears = own.run.least >= 1900 && own.run.greatest <= 2100;
  const ofGaps = Math.max(0, -Math.log2(run.density) - 0.05) * shared;
  const ofOffset = isYears ? 0 : 6 * Math.log2(1 + Math.max(0, run.least - 1) / (run.greatest - run.least + 1));
  return magnitude * (1 - Math.exp(-(ofGaps + ofOffset * Math.min(1, shared / 5)) / 12));
}
