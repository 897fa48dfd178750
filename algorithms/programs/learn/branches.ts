import type { Branch, Cells, Condition, Example, Program } from "../language";
import { compileBranch, keyOf } from "../run";
import { rowOutline } from "../shapes";
import { learnConcatenations } from "./concatenations";
import { learnConditions } from "./conditions";
import { cheapest, type Priced, priced, type Task } from "./task";

const BRANCH_COST = 3;
/** The cost of writing an output as a constant. A concatenation that costs more for each of its examples is an accident. */
const CONSTANT_COST = { base: 9, character: 1.2 };
/** One concatenation for all the examples is taken at this cost or less, without a look at branches. */
const PLAINLY_RIGHT = 13;

/** Examples that one branch explains, and the concatenations that could be that branch, the best first. */
interface Group {
  readonly examples: readonly Example[];
  readonly options: readonly Priced<Branch>[];
  readonly cost: number;
  readonly isConstant: boolean;
}

/** Finds the program for some examples, and its rivals. It remembers the groups that it has tried. */
export class BranchLearner {
  /** How many searches for a concatenation there have been. */
  searches = 0;
  private readonly known = new Map<string, Group | undefined>();
  private readonly outlines: readonly string[];

  constructor(
    private readonly rows: readonly Cells[],
    private readonly only: Task["only"],
  ) {
    this.outlines = rows.map(rowOutline);
  }

  /** The best program first. All of them give every example's output. */
  learn(examples: readonly Example[]): Priced<Program>[] {
    const filled = examples.filter(({ output }) => output !== "");
    const blank = examples.filter(({ output }) => output === "");
    const together = filled.length > 0 ? this.groupOf(filled, true) : undefined;
    let groups = together ? [together] : [];
    if (!together || this.isSuspect(together)) {
      const apart = this.partition(filled);
      const cost = apart.reduce((sum, group) => sum + group.cost + BRANCH_COST, -BRANCH_COST);
      if (!together || (apart.length > 1 && cost < together.cost)) groups = apart;
    }
    return decisionList(blank.length > 0 ? [...groups, constantGroup(blank)] : groups, this.rows);
  }

  /** Branches cannot beat a concatenation that costs little more than one of its examples would alone. */
  private isSuspect({ examples, cost }: Group): boolean {
    if (cost <= PLAINLY_RIGHT || examples.length === 1) return false;
    return cost > 1.5 * (this.groupOf(examples.slice(0, 1), false)?.cost ?? 0) + BRANCH_COST;
  }

  /** Greedy: each example joins the group where it adds least to the cost, or starts one. */
  private partition(examples: readonly Example[]): Group[] {
    const groups: Group[] = [];
    for (const example of examples) {
      const alone = this.groupOf([example], false) ?? constantGroup([example]);
      const joinings = groups.flatMap((group, index) => {
        if (group.isConstant && alone.isConstant && group.examples[0]?.output !== example.output) return [];
        const joined = this.groupOf([...group.examples, example], false);
        return joined ? { index, joined, cost: joined.cost - group.cost } : [];
      });
      const [best] = cheapest(joinings, 1);
      if (best && best.cost < alone.cost + BRANCH_COST) groups[best.index] = best.joined;
      else groups.push(alone);
    }
    // Where the examples fall apart like this, digits that a branch writes for its one example are that example's alone.
    const isMadeUp = ({ examples, options: [best] }: Group): boolean =>
      groups.length > 2 &&
      examples.length === 1 &&
      (best?.item.pieces.some((piece) => piece.kind === "constant" && /\d/.test(piece.text)) ?? false);
    return groups.map((group) => (isMadeUp(group) ? constantGroup(group.examples) : group));
  }

  /** A group that is only a part of the examples is judged on the unlabelled rows that look like it. */
  private groupOf(examples: readonly Example[], isAll: boolean): Group | undefined {
    const key = [isAll, ...examples.map(({ inputs }) => keyOf(inputs))].join("\n");
    if (this.known.has(key)) return this.known.get(key);
    this.searches++;
    const outlines = new Set(examples.map(({ inputs }) => rowOutline(inputs)));
    const rows = this.rows.filter((_, row) => isAll || outlines.has(this.outlines[row] ?? ""));
    const outputs = examples.map(({ output }) => output);
    const options = learnConcatenations({ examples, outputs, rows, only: this.only });
    const groups = [
      ...options.slice(0, 1).map(({ cost }) => ({ examples, options, cost, isConstant: false })),
      ...(new Set(outputs).size === 1 ? [constantGroup(examples)] : []),
    ];
    const [best] = cheapest(groups, 1);
    this.known.set(key, best);
    return best;
  }
}

function constantGroup(examples: readonly Example[]): Group {
  const text = examples[0]?.output ?? "";
  const cost = CONSTANT_COST.base + CONSTANT_COST.character * text.length;
  const branch: Branch = { when: [], pieces: text ? [{ kind: "constant", text }] : [] };
  return { examples, options: [priced(branch, cost)], cost, isConstant: true };
}

/** Puts the groups in order, each with conditions that keep out the later ones. A group that has none is looked up. */
function decisionList(groups: readonly Group[], rows: readonly Cells[]): Priced<Program>[] {
  // One example of a constant says nothing of other inputs, unless the examples are sorting rows into classes.
  const isSorting = groups.some(({ isConstant, examples }) => isConstant && examples.length > 1);
  const isLone = ({ isConstant, examples }: Group): boolean =>
    isConstant && !isSorting && examples[0]?.output !== "" && !examples[0]?.inputs.includes("");
  const lookups = groups.filter(isLone).flatMap(({ examples }) => examples);
  let waiting = groups.filter((group) => !isLone(group));
  const placed: { group: Group; when: Condition[] }[] = [];
  while (waiting.length > 0) {
    const choices = waiting.flatMap((group) => {
      const others = waiting.filter((other) => other !== group).flatMap(({ examples }) => examples);
      const earlier = placed.flatMap((one) => one.group.examples);
      const mayCatchAll = group.examples.length > (placed.length > 0 ? 1 : 2) && lookups.length === 0;
      const conditions = conditionsFor(group, others, earlier, rows, mayCatchAll);
      return conditions ? { group, when: conditions.item, cost: conditions.cost } : [];
    });
    const [next] = cheapest(choices, 1);
    const settled =
      next?.group ?? waiting.reduce((one, other) => (other.examples.length < one.examples.length ? other : one));
    if (next) placed.push(next);
    else lookups.push(...settled.examples);
    waiting = waiting.filter((group) => group !== settled);
  }

  const optionsOf = placed.map(({ group, when }) =>
    group.options.map(({ item, cost }) =>
      priced({ when: [...when, ...item.when], pieces: item.pieces }, cost - group.cost),
    ),
  );
  const branches = optionsOf.flatMap((options) => options.slice(0, 1).map(({ item }) => item));
  const rivals = optionsOf.flatMap((options, index) =>
    options.slice(1).map(({ item, cost }) => priced({ lookups, branches: branches.with(index, item) }, cost)),
  );
  return [priced({ lookups, branches }, 0), ...cheapest(rivals, rivals.length)];
}

function conditionsFor(
  { examples: inside, options, isConstant }: Group,
  others: readonly Example[],
  earlier: readonly Example[],
  rows: readonly Cells[],
  mayCatchAll: boolean,
): Priced<Condition[]> | undefined {
  const run = compileBranch(options[0]?.item ?? { when: [], pieces: [] });
  const outside = others.filter(({ inputs, output }) => ![null, output].includes(run(inputs)));
  if (outside.length > 0) return learnConditions({ inside, outside, rows, byMeaning: isConstant });
  if (!isConstant || inside[0]?.output === "") return priced([], 0);
  // A constant applies to anything, so even in the last place it needs a reason.
  const reason = earlier.length > 0 ? learnConditions({ inside, outside: earlier, rows, byMeaning: true }) : undefined;
  return reason ?? (mayCatchAll ? priced([], 0) : undefined);
}
