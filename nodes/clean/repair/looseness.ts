import { expectedOf } from "../rules/ballot";
import { type Dependency, isLawlike, rowsOf } from "../rules/dissent";

/** So many unrelated values, in any table, say nothing about a rule. */
const FEW_ROWS = 2;
const MOST_UNRELATED = 0.05;
/** For each well-formed breach. */
const LEAST_SLIPS = 0.25;

/**
 * Whether the sheet contradicts a reference's dependency in a way that errors would not: often, by one value in
 * several rows, or by unrelated values more than by slips and blanks. The reference then lists one of several true
 * values, as it may one street for a postcode.
 */
export function isLoose(dependency: Dependency): boolean {
  const { unrelated, wellFormed, blanks, slips } = breachesOf(dependency);
  if (unrelated <= FEW_ROWS) return false;
  // Blanks count too, or filling them would make the rule look firmer in the next pass.
  const reach = dependency.support + blanks;
  return unrelated > MOST_UNRELATED * reach || !isLawlike(dependency) || wellFormed > blanks + slips;
}

/** Whether a rule's column has several slips, which show that it was filled in carelessly. */
export function isCareless(dependency: Dependency): boolean {
  return breachesOf(dependency).slips > FEW_ROWS;
}

/**
 * Whether the well-formed values that break a discovered rule can be taken for faults. Any one of them could be a true
 * exception, so there must be several, and slips beside them.
 */
export function isFaultProne(dependency: Dependency): boolean {
  const { wellFormed, slips } = breachesOf(dependency);
  return wellFormed > FEW_ROWS && slips > FEW_ROWS && slips >= LEAST_SLIPS * wellFormed;
}

/** Whether so few rows add text to the expected value that each may be meant, as `South Boston` is. */
export function seldomAdds({ dissents }: Dependency): boolean {
  return rowsOf(dissents, ({ kind }) => kind === "addition") <= FEW_ROWS;
}

/** The rows that break a rule. `wellFormed` are among the `unrelated`, the rest of which count as `slips`. */
function breachesOf({ dissents, field }: Dependency): Record<"unrelated" | "wellFormed" | "blanks" | "slips", number> {
  const wellFormed = rowsOf(
    dissents,
    ({ kind, code }) => kind === "other" && !field.form.isMisshapen(field.dictionary.text(code) ?? ""),
  );
  return {
    unrelated: rowsOf(dissents, ({ kind }) => kind === "other"),
    wellFormed,
    blanks: rowsOf(dissents, ({ kind }) => kind === "blank"),
    slips: rowsOf(dissents, ({ kind }) => kind !== "blank") - wellFormed,
  };
}

/** Whether a word adjoins the expected value in a cell. `Upper Mill Lane` may be another street; `4 Mill Lane` is not. */
export function extendsName(dependency: Dependency, row: number): boolean {
  const { field } = dependency;
  const [text, name] = [field.textAt(row) ?? "", field.dictionary.text(expectedOf(dependency, row)) ?? ""];
  const at = text.indexOf(name);
  return (
    /(?:^|\s)\p{L}+[\s-]$/u.test(text.slice(0, at)) || /^[\s-]\p{L}+(?![\p{L}\d])/u.test(text.slice(at + name.length))
  );
}
