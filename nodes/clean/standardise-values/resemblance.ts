import { doubleMetaphone } from "double-metaphone";
import { slipsBetween } from "@/algorithms/slips";
import { commonStart } from "@/algorithms/spelling";
import type { Form, Link } from "./forms";
import type { Methods } from "./spec";

/** Starts that make another word, often the opposite: `male` and `female`, `typical` and `atypical`. */
const OTHER_WORD = /^(a|ab|an|anti|de|dis|ex|fe|il|im|in|ir|mis|non|pre|re|sub|un|wo)$/;
const LONGEST_SOUNDED = 40;

/** The words and their counts over all forms, and the sound of each, worked out once. */
export class Lexicon {
  private readonly uses = new Map<string, number>();
  private readonly sounds = new Map<string, string>();

  constructor(forms: readonly Form[]) {
    for (const { words, count } of forms) for (const word of words) this.uses.set(word, this.usesOf(word) + count);
  }

  usesOf(word: string): number {
    return this.uses.get(word) ?? 0;
  }

  /** Empty where the method has nothing to say, as for other alphabets. */
  soundOf({ words, text }: Form): string {
    if (text.length > LONGEST_SOUNDED || /[^ -~]/.test(text)) return "";
    return words.map((word) => this.soundOfWord(word)).join(" ");
  }

  private soundOfWord(word: string): string {
    const sound = this.sounds.get(word) ?? (doubleMetaphone(word)[0] || word);
    this.sounds.set(word, sound);
    return sound;
  }
}

export function squeezed({ words }: Form): string {
  // Two numbers side by side are not one number.
  return words.join(" ").replace(/(?<!\d) | (?!\d)/g, "");
}

export function sortedWords({ words }: Form): string {
  return words.toSorted().join(" ");
}

/** Why `form` may be a variant of the commoner `head`, if it may. Nothing is sure yet. */
export function resemblance(form: Form, head: Form, lexicon: Lexicon, methods: Methods): Link | undefined {
  const gap = Math.abs(form.text.length - head.text.length);
  if (gap > 3 + form.text.length / 8) return undefined;
  const link = (likeness: Link["likeness"], confidence: number): Link => ({ likeness, confidence, sure: false });
  if (methods.fingerprint && form.words.length !== head.words.length && squeezed(form) === squeezed(head))
    return link("joined", 0.85);
  if (form.labels !== head.labels) return undefined;
  if (methods.fingerprint && gap === 0 && form.words.length > 1 && sortedWords(form) === sortedWords(head))
    return link("order", 0.6);

  const { slips, worst } = slipsByWord(form, head, lexicon);
  if (worst > 0.5) return undefined;
  // Two spellings that are both in common use are more likely two values.
  const rarity = 1 - form.count / Math.max(form.count, head.count);
  if (form.count > 2 && rarity < 0.5 && !head.isSettled) return undefined;
  // A slip seldom comes twice the same way, or in the first letter.
  const doubts = Number(form.count > 3) + Number(form.text[0] !== head.text[0]) + Number(worst > 0.26);
  const confidence = (0.55 + 0.35 * rarity) * (1 - Math.min(4, slips - 1) / 16) * (1 - worst / 3) * 0.75 ** doubts;
  const allowed = head.text.length < 4 ? 0 : 1 + Math.floor(head.text.length / (rarity > 0.75 ? 10 : 20));
  if (methods.distance && slips <= allowed && worst <= (form.words.length > 1 && rarity > 0.75 ? 0.5 : 0.26))
    return link("slip", confidence);
  const sound = methods.sound && slips <= 4 && worst <= 0.4 && head.text.length >= 5 ? lexicon.soundOf(form) : "";
  return sound && sound === lexicon.soundOf(head) ? link("sound", 0.9 * confidence) : undefined;
}

/** The slips in all, and the largest share of one word that they alter. A word in wide use is no slip: its share is 1. */
function slipsByWord(form: Form, head: Form, lexicon: Lexicon): { slips: number; worst: number } {
  if (form.words.length !== head.words.length) {
    const slips = slipsBetween(form.text, head.text);
    return { slips, worst: slips === 1 ? 1 / head.text.length : 1 };
  }
  let [slips, worst] = [0, 0];
  for (let at = 0; at < form.words.length && worst <= 0.5; at++) {
    const [word = "", usual = ""] = [form.words[at], head.words[at]];
    if (word === usual) continue;
    const own = slipsBetween(word, usual);
    const elsewhere = lexicon.usesOf(word) - form.count;
    const isWord = isOtherWord(word, usual) || (elsewhere > 0 && 5 * elsewhere > lexicon.usesOf(usual));
    slips += own;
    worst = Math.max(worst, isWord ? 1 : own / Math.max(word.length, usual.length));
  }
  return { slips, worst };
}

function isOtherWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return long.endsWith(short) && long[0] !== short[0] && OTHER_WORD.test(long.slice(0, -short.length));
}

/** One slip between two texts: where it is, and the letter typed if one was typed for another. */
export function slipBetween(typed: string, meant: string): { at: number; stray?: string } | undefined {
  if (slipsBetween(typed, meant) !== 1) return undefined;
  const at = commonStart(typed, meant);
  return typed.length === meant.length && typed[at + 1] === meant[at + 1] ? { at, stray: typed[at] } : { at };
}
