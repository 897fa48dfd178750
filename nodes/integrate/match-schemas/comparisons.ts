import type { Table } from "@/core/table";
import { definePart } from "@/engine/runner";
import type { Comparison } from "./compare";
import { joinedName, nameParts } from "./full-name";
import { glimpseOf, type Profile, profileOf, profileTable, type SampledColumn } from "./profile";
import type { Evidence } from "./questions";
import { type ColumnSample, sampleTables } from "./sample";
import { bestLikeness, NO_EVIDENCE, type Slot } from "./scoring";

/** Below these log odds, a pair is never matched or shown, so its evidence is not kept. */
const HOPELESS = -4;
/** A source that is not on the panel has the panel's help, and is nobody's example, so a smaller sample will do. */
const VALUES_OFF_THE_PANEL = 60;

/** All that a source column is compared with, for one target column. */
export type Guide = {
  readonly example: SampledColumn;
  readonly context: readonly SampledColumn[];
  readonly exemplars: readonly SampledColumn[];
};

export type ComparisonCall = {
  readonly sources: readonly Table[];
  /** The sources' samples, if they have been drawn already. */
  readonly samples: readonly (readonly ColumnSample[])[] | null;
  readonly guides: readonly Guide[];
};

export type ComparedSource = {
  readonly glimpses: readonly ColumnSample[];
  /** For each column, and for the whole name that two of them may make: its likeness to each target column. */
  readonly columns: readonly {
    readonly column: string;
    readonly weights: readonly number[];
    readonly evidence: readonly (Evidence | null)[];
  }[];
};

/** The costly step of matching. It does not depend on the threshold, so trying another costs little. */
export const compareSources = definePart<ComparisonCall, ComparedSource[]>({
  name: "compare-sources",
  batchSize: 3,
  async run({ sources, samples, guides }, bench) {
    const drawn = samples ?? (await sampleTables(sources, bench, VALUES_OFF_THE_PANEL));
    const slots = guides.map(slotOf);
    return sources.map((table, index) => {
      const profiles = profileTable(table, drawn[index] ?? []);
      const parts = nameParts(profiles);
      const columns = [...profiles, ...(parts ? [joinedName(parts)] : [])].map((profile) => compared(profile, slots));
      return { glimpses: profiles.map(({ sample }) => glimpseOf(sample)), columns };
    });
  },
});

export function slotOf({ example, context, exemplars }: Guide): Slot {
  return {
    name: example.column,
    example: profileOf(example),
    context: context.map(profileOf),
    exemplars: exemplars.map(profileOf),
  };
}

function compared(profile: Profile, slots: readonly Slot[]): ComparedSource["columns"][number] {
  const all = slots.map((slot) => bestLikeness(profile, slot));
  return {
    column: profile.column,
    weights: all.map(({ weight }) => weight),
    evidence: all.map(({ weight, evidence }) => (weight < HOPELESS ? null : evidence)),
  };
}

export function recalled({ columns }: ComparedSource, column: string, slot: number): Comparison {
  const { weights = [], evidence = [] } = columns.find((each) => each.column === column) ?? {};
  return { weight: weights[slot] ?? -Infinity, evidence: evidence[slot] ?? NO_EVIDENCE };
}
