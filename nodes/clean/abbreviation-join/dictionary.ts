import { append } from "@/algorithms/grouping";
import { type Rule, ruleKey } from "./report";

/** A phrase, and one that means the same. */
export interface Entry {
  readonly words: readonly string[];
  readonly other: readonly string[];
}

const NONE: readonly Entry[] = [];

/** What is known beforehand: rules that were given or approved, and rules that were rejected. Each holds both ways. */
export class Dictionary {
  private readonly byFirstWord = new Map<string, Entry[]>();
  private readonly verdicts = new Map<string, boolean>();
  private readonly defined = new Set<string>();
  readonly hasRejections: boolean;

  constructor(accepted: readonly Rule[] = [], rejected: readonly Rule[] = []) {
    this.hasRejections = rejected.length > 0;
    for (const rule of rejected) this.record(rule, false);
    for (const rule of accepted) {
      if (rule.short === rule.long || this.verdictOn(rule) !== undefined) continue;
      this.record(rule, true);
      if (!rule.short || !rule.long) continue;
      this.defined.add(rule.short);
      this.enter(rule.short, rule.long);
      this.enter(rule.long, rule.short);
    }
  }

  verdictOn(rule: Rule): boolean | undefined {
    return this.verdicts.size === 0 ? undefined : this.verdicts.get(ruleKey(rule));
  }

  /** Whether some meaning of this abbreviation is known, which makes others less likely. */
  defines(short: string): boolean {
    return this.defined.has(short);
  }

  /** The entries whose phrase stands in `words` at this place. */
  entriesAt(words: readonly string[], from: number): readonly Entry[] {
    return this.byFirstWord.get(words[from] ?? "")?.filter((entry) => standsAt(entry.words, words, from)) ?? NONE;
  }

  private record({ short, long }: Rule, verdict: boolean): void {
    this.verdicts.set(ruleKey({ short, long }), verdict).set(ruleKey({ short: long, long: short }), verdict);
  }

  private enter(phrase: string, meaning: string): void {
    const words = phrase.split(" ");
    append(this.byFirstWord, words[0] ?? "", { words, other: meaning.split(" ") });
  }
}

export function standsAt(phrase: readonly string[], words: readonly string[], from: number): boolean {
  return phrase.every((word, at) => words[from + at] === word);
}
