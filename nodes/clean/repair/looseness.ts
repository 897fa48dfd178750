import { expectedOf } from "../rules/ballot";
import { type Dependency, type Dissent, isLawlike } from "../rules/dissent";

/** So many unrelated values, in any table, say nothing about a rule. */
const FEW_ROWS = 2;
const MOST_UNRELATED = 0.05;

/**
 * Whether the sheet contradicts a reference's dependency in a way that errors would not: often, by one value in
 * several rows, or by unrelated values more than by slips and blanks. The reference then lists one of several true
 * values, as it may one street for a postcode.
 */
export function isLoose(dependency: Dependency): boolean {
  const { dissents, support, field } = dependency;
  const rowsOf = (isWanted: (dissent: Dissent) => boolean): number =>
    dissents.reduce((sum, dissent) => sum + (isWanted(dissent) ? dissent.rows.length : 0), 0);
  const unrelated = rowsOf(({ kind }) => kind === "other");
  if (unrelated <= FEW_ROWS) return false;
  // Blanks count too, or filling them would make the rule look firmer in the next pass.
  const reach = support + rowsOf(({ kind }) => kind === "blank");
  const wellFormed = rowsOf(
    ({ kind, code }) => kind === "other" && !field.form.isMisshapen(field.dictionary.text(code) ?? ""),
  );
  return unrelated > MOST_UNRELATED * reach || !isLawlike(dependency) || 2 * wellFormed > rowsOf(() => true);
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
