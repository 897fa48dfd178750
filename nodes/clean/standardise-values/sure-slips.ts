import { grouped } from "@/algorithms/grouping";
import type { Form } from "./forms";
import type { Attachment } from "./links";
import { type Lexicon, slipBetween } from "./resemblance";

export const RARE = 3;
const TIMES_COMMONER = 10;
const LEAST_SLIPS = 3;
const SHORTEST_WORD = 6;
const SURE_CONFIDENCE = 0.95;

/**
 * Marks the slips that need no question. One letter can be all that parts two real values (`Iceland`, `Ireland`), so
 * the column itself must testify: most of its rare values are near far commoner ones. Even then a slip must be inside a
 * long word, and a wrong letter counts only if that same letter strays again and again, in place of
 * various others: where it always stands for the same one, as in `ak_1` and `al_1`, it tells two families of codes apart.
 */
export function markSureSlips(forms: readonly Form[], links: Map<Form, Attachment>, lexicon: Lexicon): void {
  const near = [...links].filter(
    ([form, { head, likeness }]) => likeness === "slip" && head.count >= TIMES_COMMONER * form.count,
  );
  // In a long table slips repeat, and so do real values such as `Johnston`: what is rare goes by the usual slip.
  const counts = near.map(([{ count }]) => count).sort((a, b) => a - b);
  const isRare = ({ count }: Form): boolean => count <= RARE * (counts[(counts.length - 1) >> 1] ?? 1);
  const lopsided = near.filter(([form]) => isRare(form));
  const rare = forms.filter(isRare).length;
  if (lopsided.length < LEAST_SLIPS || 2 * lopsided.length < rare) return;

  const slips = lopsided.flatMap(([form, link]) => {
    const slip = slipBetween(form.text, link.head.text);
    return slip ? { ...slip, form, link } : [];
  });
  const byStray = grouped(slips, ({ stray }) => stray);
  const habits = [...byStray].filter(
    ([, made]) =>
      made.length >= slips.length / 2 && new Set(made.map(({ link, at }) => link.head.text[at])).size >= LEAST_SLIPS,
  );
  const isHabit = (stray: string): boolean => habits.some(([letter]) => letter === stray);
  for (const { form, link, at, stray } of slips) {
    if (link.contested || (stray === undefined ? !isInsideLongWord(link.head.text, at) : !isHabit(stray))) continue;
    const typed = form.words.find((word, place) => word !== link.head.words[place]) ?? "";
    if (
      TIMES_COMMONER * lexicon.usesOf(typed) >
      Math.max(link.head.count, ...link.head.words.map((w) => lexicon.usesOf(w)))
    )
      continue;
    links.set(form, { ...link, sure: true, confidence: SURE_CONFIDENCE });
  }
}

/** A letter more or less at either end makes real words: `Russia` and `Prussia`, `India` and `Indian`. */
function isInsideLongWord(text: string, at: number): boolean {
  const start = text.lastIndexOf(" ", at - 1) + 1;
  const end = `${text} `.indexOf(" ", at);
  return end - start >= SHORTEST_WORD && at > start && at < end - 1;
}
