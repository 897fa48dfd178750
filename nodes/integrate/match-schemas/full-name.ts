import { means, readNames } from "./names";
import { contentOf, type Profile } from "./profile";
import { type Likeness, matchSource, type Slot, type Verdict } from "./scoring";
import { FAMILY_NAME, GIVEN_NAME } from "./vocabulary";

/** A source's given name and family name, if it has them in columns of their own and has no whole name too. */
export function nameParts(columns: readonly Profile[]): [Profile, Profile] | undefined {
  const [given, family] = [GIVEN_NAME, FAMILY_NAME].map((part) => columns.find(({ name }) => means(name, part)));
  return given && family && !columns.some(isWholeName) ? [given, family] : undefined;
}

export function isWholeName({ name }: Profile): boolean {
  return means(name, "name") && !name.words.some(({ text }) => ["title", "label", "user"].includes(text));
}

/** The column that the two parts would make if they were joined. */
export function joinedName([given, family]: readonly [Profile, Profile]): Profile {
  const families = family.sample.values;
  const values = given.sample.values.map(({ text }, index) => ({
    text: `${text} ${families[index % families.length]?.text ?? ""}`,
    count: 1,
  }));
  const [name = given.name] = readNames(["name"]);
  const sample = { ...given.sample, distinct: given.sample.filled, equalPairs: 0, sketch: [], values };
  return { ...given, column: "name", name, sample, content: contentOf(sample) };
}

/** Matches one source. Where the target has no place for the parts of a name, they are offered together as one. */
export function matchWithFullName(
  columns: readonly Profile[],
  slots: readonly Slot[],
  threshold: number,
  likeness: Likeness,
): Verdict[] {
  const parts = nameParts(columns);
  const wantsParts = slots.some(({ example, exemplars }) =>
    (example ? [example] : exemplars).some(({ name }) => means(name, GIVEN_NAME) || means(name, FAMILY_NAME)),
  );
  if (!parts || wantsParts) return matchSource(columns, slots, threshold, likeness);
  const others = columns.filter((column) => !parts.includes(column));
  const [whole, ...rest] = matchSource([joinedName(parts), ...others], slots, threshold, likeness);
  const apart = matchSource(columns, slots, threshold, likeness);
  // A target with opaque names may want the parts after all.
  const placedApart = apart.filter(({ profile, slot }) => parts.includes(profile) && slot).length === 2;
  if (!whole?.slot || (placedApart && whole.options[0]?.evidence.name === null)) return apart;
  return columns.map(
    (profile) =>
      rest.find((verdict) => verdict.profile === profile) ?? { ...whole, profile, part: parts.indexOf(profile) + 1 },
  );
}
