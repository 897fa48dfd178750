/** The ways in which words of one name answer to words of the other, as the evidence calls them. */
const STEP_KINDS = [
  "same",
  "prefix",
  "skeleton",
  "contraction",
  "acronym",
  "blend",
  "joined",
  "misspelling",
  "dictionary",
  "replaced",
  "dropped",
  "subtitle",
  "added",
  "aside",
] as const;

export type StepKind = (typeof STEP_KINDS)[number];

/** Words of the shorter name, and those of the longer that they stand for. One of the two may be empty. */
export type Rule = { readonly short: string; readonly long: string };

export type Step = Rule & { readonly kind: StepKind };

export function ruleKey({ short, long }: Rule): string {
  return `${short}=${long}`;
}

export function ruleInWords({ short, long }: Rule): string {
  return short && long ? `"${short}" stands for "${long}"` : `"${short || long}" may be left out`;
}

/** A pair's `evidence`: `mech = mechanical (prefix); department (dropped)`. */
export function evidenceOf(steps: readonly Step[]): string {
  const words = ({ short, long }: Step): string =>
    short && long && short !== long ? `${short} = ${long}` : short || long;
  return steps.map((step) => `${words(step)} (${step.kind})`).join("; ");
}

export function stepsOf(evidence: string): Step[] {
  return [...evidence.matchAll(/([^;=(]+?)(?: = ([^(]+))? \((\w+)\)(?:; |$)/g)].map(([, first = "", second, named]) => {
    const kind = STEP_KINDS.find((known) => known === named) ?? "same";
    const isLeftOut = kind === "dropped" || kind === "subtitle";
    return { kind, short: isLeftOut ? "" : first, long: kind === "added" || kind === "aside" ? "" : (second ?? first) };
  });
}

export type JoinReport = {
  /** Counts of distinct names, and of pairs of them. */
  readonly left: { readonly names: number; readonly joined: number };
  readonly right: { readonly names: number; readonly joined: number };
  readonly pairs: number;
  readonly doubtful: number;
};
