import { sumOf } from "@/algorithms/sums";
import type { Link } from "./links";
import { areOfOneKind, groupedBy, isKey, type LookUp, signatureOf } from "./look-ups";
import { type Attribute, type Source, targetsOf } from "./stage";

const MOST_JOINS = 8;
const BEAM = 12;
const MOST_ALTERNATIVES = 2;
/** A join must fill this much of a column, in the mean over the rows. */
const LEAST_GAIN = 0.01;
/** A look-up that this much of meets the sources one to one is about the same things as they are. */
const PEER_COVERAGE = 0.3;

export interface Join {
  /** The side that holds `attribute`: 0 for the mapping's own sources, or else the number of an earlier join. */
  readonly side: number;
  readonly attribute: string;
  readonly lookUp: LookUp;
  readonly gives: readonly Attribute[];
  /** Whether the look-up's rows that find no partner are kept too. */
  readonly isFull?: boolean;
}

/** A union of like sources, and the joins that complete its rows. */
export interface Mapping {
  readonly sources: readonly [Source, ...Source[]];
  readonly joins: readonly Join[];
  readonly isAlternative: boolean;
}

/** One source with some joins, and what they are expected to give. */
interface Plan {
  readonly source: Source;
  readonly joins: readonly (Join & { readonly reach: number; readonly gain: number })[];
  /** By slot, the share of rows that have a value. */
  readonly filled: ReadonlyMap<number, number>;
  /** The expected number of filled cells in a row. */
  readonly fitness: number;
}

export function searchMappings(sources: readonly Source[], links: readonly Link[], mostMappings: number): Mapping[] {
  const linksFrom = new Map(groupedBy(links, ({ from }) => `${from.place}`).map((own) => [own[0].from, own]));
  const plans = sources
    .filter((source) => targetsOf(source).length > 0 && source.table.rows > 0)
    .flatMap((source) => {
      const [best, ...others] = bestPlans(source, linksFrom);
      return best ? { best, others } : [];
    });
  const driving = withoutLookUps(plans);
  const best = unite(driving.map((each) => each.best));
  const others = unite(driving.flatMap((each) => each.others)).slice(0, Math.max(0, mostMappings - best.length));
  const drivers = new Set(driving.map((each) => each.best.source));
  return [
    ...best.map((like) => ({ ...mappingOf(like), joins: withPeer(like, drivers), isAlternative: false })),
    ...others.map((like) => ({ ...mappingOf(like), isAlternative: true })),
  ];
}

/** A beam search over joins. It gives the fittest plan, and then those that take a column from somewhere else. */
function bestPlans(source: Source, linksFrom: ReadonlyMap<Source, readonly Link[]>): Plan[] {
  const filled = new Map(
    targetsOf(source).map(({ slot, filled, prose }) => [slot, (filled + prose) / source.table.rows]),
  );
  let beam: Plan[] = [{ source, joins: [], filled, fitness: sumOf(filled.values()) }];
  const found = [...beam];
  for (let depth = 0; depth < MOST_JOINS && beam.length > 0; depth++) {
    const longer = beam.flatMap((plan) => extensions(plan, linksFrom)).sort(byFitness);
    beam = groupedBy(longer, ({ joins }) => joins.map(joinId).sort().join())
      .map(([fittest]) => fittest)
      .slice(0, BEAM);
    found.push(...beam.filter(hasNoIdleJoin));
  }
  const kept: Plan[] = [];
  for (const plan of found.sort(byFitness)) {
    const joinedSoFar = new Set(kept.flatMap(({ joins }) => joins.flatMap(({ lookUp }) => lookUp.members)));
    const isNew = kept.length === 0 || plan.joins.some(({ lookUp }) => !joinedSoFar.has(lookUp.members[0]));
    if (isNew && kept.length <= MOST_ALTERNATIVES) kept.push(plan);
  }
  return kept;
}

function extensions(plan: Plan, linksFrom: ReadonlyMap<Source, readonly Link[]>): Plan[] {
  const sides = [
    { members: [plan.source], reach: 1 },
    ...plan.joins.map(({ lookUp, reach }) => ({ ...lookUp, reach })),
  ];
  const present = new Set(sides.flatMap(({ members }) => members));
  // A join that fills nothing is only a bridge, so the next must go on from it.
  const isBridge = (plan.joins.at(-1)?.gain ?? 1) < LEAST_GAIN;
  return sides.flatMap(({ members, reach }, side) => {
    if (isBridge && side < plan.joins.length) return [];
    const open = members
      .flatMap((member) => linksFrom.get(member) ?? [])
      // Going on from a key is the same as joining on what led to it, which was judged by itself.
      .filter(({ attribute }) => attribute.name !== plan.joins[side - 1]?.lookUp.key.name)
      .filter(({ lookUp }) => !lookUp.members.some((member) => present.has(member)));
    const rows = sumOf(members.map(({ table }) => table.rows));
    return groupedBy(open, ({ attribute, lookUp }) => `${lookUp.id} ${attribute.name}`).map((like) => {
      const [{ attribute, lookUp, gives }] = like;
      const share = sumOf(like.map((link) => link.reach * link.from.table.rows)) / rows;
      return withJoin(plan, { side, attribute: attribute.name, lookUp, gives }, reach * share);
    });
  });
}

function withJoin(plan: Plan, join: Join, reach: number): Plan {
  const filled = new Map(plan.filled);
  const [{ table }] = join.lookUp.members;
  for (const given of join.gives) {
    const before = filled.get(given.slot) ?? 0;
    filled.set(given.slot, before + ((1 - before) * reach * (given.filled + given.prose)) / table.rows);
  }
  const fitness = sumOf(filled.values());
  return { ...plan, joins: [...plan.joins, { ...join, reach, gain: fitness - plan.fitness }], filled, fitness };
}

function hasNoIdleJoin({ joins }: Plan): boolean {
  return joins.every(({ gain }, index) => gain >= LEAST_GAIN || joins.some(({ side }) => side === index + 1));
}

function byFitness(a: Plan, b: Plan): number {
  return Math.round(1e6 * (b.fitness - a.fitness)) || a.joins.length - b.joins.length;
}

function joinId({ side, attribute, lookUp }: Join): string {
  return JSON.stringify([side === 0, attribute, lookUp.id]);
}

/** A table of another kind that completes a source's rows, as crime ranks do listings, gives no rows of its own. */
function withoutLookUps<Planned extends { best: Plan; others: readonly Plan[] }>(plans: readonly Planned[]): Planned[] {
  const breadth = ({ best }: Planned): number => best.filled.size;
  const own = ({ best }: Planned): number => targetsOf(best.source).length;
  const absorbed = new Set<Source>();
  return plans
    .toSorted((a, b) => breadth(b) - breadth(a) || own(b) - own(a) || byFitness(a.best, b.best))
    .filter(({ best: { source, joins }, others }) => {
      if (absorbed.has(source)) return false;
      const all = [...joins, ...others.flatMap((other) => other.joins)];
      for (const member of all.flatMap(({ lookUp }) => lookUp.members)) {
        if (!areOfOneKind(source, member)) absorbed.add(member);
      }
      return true;
    });
}

/** Sources that give the same columns and take the same joins make one mapping. The largest come first. */
function unite(plans: readonly Plan[]): [Plan, ...Plan[]][] {
  const cells = (like: readonly Plan[]): number =>
    sumOf(like.map(({ source, fitness }) => source.table.rows * fitness));
  return groupedBy(
    plans.toSorted((a, b) => a.source.place - b.source.place),
    ({ source, joins }) => signatureOf(source) + joins.map((join) => join.side + joinId(join)).join(),
  ).sort((a, b) => cells(b) - cells(a));
}

function mappingOf([first, ...rest]: readonly [Plan, ...Plan[]]): Omit<Mapping, "isAlternative"> {
  return { sources: [first.source, ...rest.map(({ source }) => source)], joins: first.joins };
}

/** Where two tables hold different facts about the same things, neither's rows may be lost: that is a full outer join. */
function withPeer(like: readonly [Plan, ...Plan[]], drivers: ReadonlySet<Source>): Join[] {
  return like[0].joins.map((join, index) => {
    const { members } = join.lookUp;
    // One table may repeat a few values of its key. Many that each nearly have one, as agents do a postcode, have none.
    const isUnique = like.length === 1 ? isKey : ({ filled, distinct }: Attribute): boolean => filled === distinct;
    const isOneToOne = like.every(({ source }) =>
      source.attributes.some((attribute) => attribute.name === join.attribute && isUnique(attribute)),
    );
    const met = sumOf(like.map(({ source, joins }) => source.table.rows * (joins[index]?.reach ?? 0)));
    const isCovered = met >= PEER_COVERAGE * sumOf(members.map(({ table }) => table.rows));
    const isAbsorbed = !members.some((member) => drivers.has(member));
    return { ...join, isFull: join.side === 0 && isOneToOne && isCovered && isAbsorbed };
  });
}
