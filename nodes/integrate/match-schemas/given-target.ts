import type { Table } from "@/core/table";
import { type ComparedSource, compareSources, type Guide, recalled, slotOf } from "./comparisons";
import { tieColumns } from "./data-context";
import { matchWithFullName } from "./full-name";
import { chooseExemplars, seatSources } from "./panel";
import { glimpseOf, type Profile, profileTable, type SampledColumn, sampledColumns } from "./profile";
import { type MatchContext, placeOf, type Rulings } from "./rulings";
import { sampleColumns } from "./sample";
import { type Likeness, RULED_OUT, type Slot, type Verdict } from "./scoring";

/** The score from which a source's column may vouch for the columns of other sources. */
const TRUSTED_SCORE = 0.85;
/** The panel is matched at this threshold whatever the setting, so that the comparisons do not depend on it. */
const PANEL_THRESHOLD = 0.5;

export interface Matching {
  readonly slots: readonly Slot[];
  /** For each source, a verdict on each of its columns. */
  readonly verdicts: readonly (readonly Verdict[])[];
}

/** Matches a panel of the sources to the target; then all of them, with the panel's surest matches as further examples. */
export async function matchToTarget(context: MatchContext, target: Table, rulings: Rulings): Promise<Matching> {
  const { inputs, settings } = context;
  const { panel, lots } = seatSources(inputs.sources);
  const tables = [...panel, target, ...inputs.context];
  const drawn = await context.parts(sampleColumns, tables);
  const columns = tables.map((table, index) => sampledColumns(table, drawn[index] ?? []));
  const [examples = [], ...ofContext] = columns.slice(panel.length);
  const ties = ofContext.flatMap((table) => tieColumns(table, examples));
  let guides = examples.map((example): Guide => {
    const tied = ties.filter((tie) => tie.target === example.column);
    return { example, context: tied.map(({ column }) => column), exemplars: [] };
  });
  const seated = { sources: panel, samples: drawn.slice(0, panel.length) };

  if (inputs.sources.length > 1) {
    const [direct = []] = await context.parts(compareSources, [{ ...seated, guides }]);
    const { verdicts } = assign(panel, direct, guides, rulings, PANEL_THRESHOLD);
    guides = withExemplars(guides, verdicts.flat(), columns.slice(0, panel.length).flat(), rulings);
  }
  const calls = [seated, ...lots.map((sources) => ({ sources, samples: null }))].map((call) => ({ ...call, guides }));
  const compared = (await context.parts(compareSources, calls)).flat();
  const order = new Map(calls.flatMap(({ sources }) => sources).map((table, index) => [table, index]));
  const inOrder = inputs.sources.flatMap((table) => compared[order.get(table) ?? -1] ?? []);
  return assign(inputs.sources, inOrder, guides, rulings, settings.threshold);
}

function withExemplars(
  guides: readonly Guide[],
  verdicts: readonly Verdict[],
  columns: readonly SampledColumn[],
  rulings: Rulings,
): Guide[] {
  const sampled = new Map(columns.map((column) => [placeOf(column), column]));
  const sureness = ({ profile, options }: Verdict): number => (rulings.has(profile) ? 1 : (options[0]?.score ?? 0));
  const sure = verdicts
    .filter((verdict) => !verdict.part && sureness(verdict) >= TRUSTED_SCORE)
    .sort((a, b) => sureness(b) - sureness(a));
  return guides.map((guide) => {
    const feeding = sure.filter(({ slot }) => slot?.name === guide.example.column).map(({ profile }) => profile);
    return { ...guide, exemplars: chooseExemplars(feeding).flatMap((profile) => sampled.get(placeOf(profile)) ?? []) };
  });
}

/** The cheap step: from the comparisons to a verdict on each column. */
function assign(
  sources: readonly Table[],
  compared: readonly ComparedSource[],
  guides: readonly Guide[],
  rulings: Rulings,
  threshold: number,
): Matching {
  const glimpse = (column: SampledColumn): SampledColumn => ({ ...column, sample: glimpseOf(column.sample) });
  const slots = guides.map(({ example, context, exemplars }) =>
    slotOf({ example: glimpse(example), context: context.map(glimpse), exemplars: exemplars.map(glimpse) }),
  );
  const positions = new Map(slots.map((slot, index) => [slot, index]));
  const verdicts = sources.map((table, index) => {
    const source = compared[index] ?? { glimpses: [], columns: [] };
    const likeness: Likeness = ({ column }, slot) => recalled(source, column, positions.get(slot) ?? -1);
    return matchUnderRulings(profileTable(table, source.glimpses), slots, rulings, threshold, likeness);
  });
  return { slots, verdicts };
}

/** Columns with a ruling go where it says, and the others share the slots that are left. */
function matchUnderRulings(
  columns: readonly Profile[],
  slots: readonly Slot[],
  rulings: Rulings,
  threshold: number,
  likeness: Likeness,
): Verdict[] {
  const free = matchWithFullName(columns, slots, threshold, likeness);
  if (!columns.some((column) => rulings.has(column))) return free;
  const ruledSlot = (column: Profile): Slot | undefined =>
    slots.find(({ name }) => name === rulings.get(column)?.target);
  // Confirming one half of a name leaves room for the other half.
  const stands = ({ profile, slot }: Verdict): boolean => !rulings.has(profile) || ruledSlot(profile) === slot;
  if (free.every(stands)) return free;
  const taken = new Set(columns.map(ruledSlot));
  const open = columns.filter((column) => !rulings.has(column));
  const rest = matchWithFullName(open, slots, threshold, (column, slot) =>
    taken.has(slot) ? RULED_OUT : likeness(column, slot),
  );
  return free.map(
    (verdict) =>
      rest.find(({ profile }) => profile === verdict.profile) ?? { ...verdict, slot: ruledSlot(verdict.profile) },
  );
}
