import { blendsOf, shorteningOf } from "@/algorithms/abbreviation";
import { slipsBetween } from "@/algorithms/slips";
import { isLabel, LINKING_WORDS } from "@/algorithms/spelling";
import { type Dictionary, standsAt } from "./dictionary";
import type { Name } from "./names";
import type { Step, StepKind } from "./report";
import { areTwoUnits } from "./units";

/** How surprising each kind of step is between names of one thing, in bits, before anything is learned. */
export const PRIOR_BITS: Readonly<Record<StepKind, number>> = {
  same: 0,
  dictionary: 0,
  joined: 0.1,
  prefix: 0.4,
  acronym: 0.5,
  skeleton: 1,
  blend: 1,
  contraction: 2.5,
  subtitle: 2.5,
  misspelling: 4,
  aside: 4.5,
  dropped: 7,
  added: 8,
  replaced: 13,
};
const LINKING_BITS = 0.2;
/** Words of an organisation's full name that people seldom bother with. */
const FORMAL_WORDS = new Set(
  "department dept inc incorporated ltd limited llc plc co company corp corporation gmbh".split(" "),
);
const FORMAL_BITS = 2.5;
/** For an acronym in the longer name, which more often repeats its title than stands for words of the shorter. */
const BACKWARD_BITS = 5;

export interface Alignment {
  readonly steps: readonly Step[];
  /** Whether some words were found only out of their order. */
  readonly reordered: boolean;
}

/** A step that a person might not even notice: `of` left out. */
export function isTrivial({ kind, short, long }: Step): boolean {
  return kind === "same" || ((kind === "dropped" || kind === "added") && LINKING_WORDS.has(short || long));
}

export function priorBits(step: Step): number {
  const { kind, short, long } = step;
  return kind === "dropped" || kind === "added" ? omissionBits(short || long, kind) : PRIOR_BITS[kind];
}

function omissionBits(word: string, kind: "dropped" | "added"): number {
  if (LINKING_WORDS.has(word)) return LINKING_BITS;
  return FORMAL_WORDS.has(word) ? FORMAL_BITS : PRIOR_BITS[kind];
}

const SIDE = 32;
const bits = new Float32Array(SIDE * SIDE);
const cameFrom = new Int16Array(SIDE * SIDE);
const cameBy: StepKind[] = new Array(SIDE * SIDE).fill("same");

/** The least surprising way to read one name as short for another: a shortest path, as in an edit distance over words. */
export function align(short: Name, long: Name, dictionary: Dictionary): Alignment {
  const [a, b] = [short.words, long.words];
  bits.fill(Number.POSITIVE_INFINITY, 0, (a.length + 1) * SIDE);
  bits[0] = 0;
  let [i, j] = [0, 0];
  const offer = (toA: number, toB: number, kind: StepKind, cost = PRIOR_BITS[kind]): void => {
    const [from, to] = [i * SIDE + j, toA * SIDE + toB];
    // Of equal paths, the one that matches earlier words wins: titles come before subtitles.
    const total = (bits[from] ?? 0) + cost + (toA > i ? j / 1024 : 0);
    if (total >= (bits[to] ?? 0)) return;
    if (
      dictionary.hasRejections &&
      dictionary.verdictOn(stepBetween(a, b, from, to, kind)) === false &&
      toA > i &&
      toB > j
    )
      return;
    bits[to] = total;
    cameFrom[to] = from;
    cameBy[to] = kind;
  };

  const droppings = b.map((word) => omissionBits(word, "dropped"));
  for (i = 0; i <= a.length; i++) {
    const adding = omissionBits(a[i] ?? "", "added");
    const entries = dictionary.entriesAt(a, i);
    for (j = 0; j <= b.length; j++) {
      const [x, y] = [a[i], b[j]];
      if (x !== undefined) offer(i + 1, j, "added", adding);
      if (i > 0 && x !== undefined && short.parts[i] !== short.parts[i - 1])
        offer(short.parts.lastIndexOf(short.parts[i] ?? 0) + 1, j, "aside");
      if (y === undefined) continue;
      offer(i, j + 1, "dropped", droppings[j]);
      if (long.parts[j] !== long.parts[j - 1])
        for (let end = j + 1; end <= b.length; end++)
          if (long.parts[end] !== long.parts[end - 1]) offer(i, end, "subtitle");
      for (const { words, other } of entries)
        if (standsAt(other, b, j)) offer(i + words.length, j + other.length, "dictionary");
      if (x === undefined || x[0] !== y[0]) continue;
      const kind = relation(x, y);
      if (kind) offer(i + 1, j + 1, kind);
      if (kind === "same") continue;
      if (isCompound(x, a[i + 1], y)) offer(i + 2, j + 1, "blend");
      for (const { to, kind } of blendsOf(x, b, j)) offer(i + 1, to, kind);
      for (const { to, kind } of blendsOf(y, a, i))
        offer(to, j + 1, kind, kind === "joined" ? undefined : BACKWARD_BITS);
    }
  }

  const steps: Step[] = [];
  for (let to = a.length * SIDE + b.length; to > 0; to = cameFrom[to] ?? 0)
    steps.push(stepBetween(a, b, cameFrom[to] ?? 0, to, cameBy[to] ?? "same"));
  return pairLeftovers(steps.reverse(), dictionary);
}

/** How two words answer to each other. Either may be the shorter. */
function relation(x: string, y: string): StepKind | undefined {
  if (x === y) return "same";
  if ((isLabel(x) && isLabel(y)) || areTwoUnits(x, y)) return undefined;
  const shortening = shorteningOf(x, y) ?? shorteningOf(y, x);
  if (shortening) return shortening;
  const mayBeSlip = x.length >= 5 && Math.abs(x.length - y.length) <= 1 && !isLabel(x);
  return mayBeSlip && slipsBetween(x, y) === 1 ? "misspelling" : undefined;
}

/** `Wiss.gesch.` for `Wissenschaftsgeschichte`. */
function isCompound(first: string, second: string | undefined, word: string): boolean {
  return (
    first.length > 2 && !!second && second.length > 2 && word.startsWith(first) && word.includes(second, first.length)
  );
}

function stepBetween(a: readonly string[], b: readonly string[], from: number, to: number, kind: StepKind): Step {
  return { kind, short: phrase(a, from >> 5, to >> 5), long: phrase(b, from % SIDE, to % SIDE) };
}

function phrase(words: readonly string[], from: number, to: number): string {
  return to - from === 1 ? (words[from] ?? "") : words.slice(from, to).join(" ");
}

/** Matches what is left over on the two sides: words out of order, and then one word in the place of another. */
function pairLeftovers(aligned: readonly Step[], dictionary: Dictionary): Alignment {
  const isOver =
    (kind: StepKind) =>
    (step: Step): boolean =>
      step.kind === kind && !isTrivial(step);
  let steps = aligned;
  let reordered = false;
  for (const added of aligned.filter((step) => isOver("added")(step) || step.kind === "aside")) {
    const moved = findMoved(added.short, steps, dictionary);
    if (!moved) continue;
    reordered = true;
    steps = steps.flatMap((step) => (step === added ? moved.step : step === moved.within ? moved.rest : step));
  }
  const [added, dropped] = [steps.filter(isOver("added")), steps.filter(isOver("dropped"))];
  const [from, to] = [added[0], dropped[0]];
  if (from && to && added.length + dropped.length === 2 && Math.abs(steps.indexOf(from) - steps.indexOf(to)) === 1) {
    const replaced: Step = { kind: "replaced", short: from.short, long: to.long };
    steps = steps.flatMap((step) => (step === from ? replaced : step === to ? [] : step));
  }
  return { steps, reordered };
}

function findMoved(
  word: string,
  steps: readonly Step[],
  dictionary: Dictionary,
): { step: Step; within: Step; rest: Step[] } | undefined {
  for (const within of steps) {
    if (within.short !== "") continue;
    const words = within.long.split(" ");
    for (const [at, long] of words.entries()) {
      const mayFit = word[0] === long[0] && !LINKING_WORDS.has(long) && (long.length > 1 || word === long);
      const kind = mayFit ? relation(word, long) : undefined;
      if (!kind || dictionary.verdictOn({ short: word, long }) === false) continue;
      const rest = words.toSpliced(at, 1).map((other): Step => ({ kind: "dropped", short: "", long: other }));
      return { step: { kind, short: word, long }, within, rest };
    }
  }
  return undefined;
}
