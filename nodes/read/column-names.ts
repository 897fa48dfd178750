import { KEY, SOURCE } from "@/core/table";

/** Names that are tidy, present and distinct whatever the letter case. One that is already so never changes. */
export function properNames(written: readonly string[]): string[] {
  const tidy = written.map((name) =>
    name
      .normalize()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  );
  const reserved = new Set(tidy.map((name) => name.toLowerCase()));
  const taken = new Set<string>([SOURCE, KEY]);
  const turns = new Map<string, number>();
  return tidy.map((own, index) => {
    const wanted = own || `column_${index + 1}`;
    let name = wanted;
    while (taken.has(name.toLowerCase()) || (name !== own && reserved.has(name.toLowerCase()))) {
      const turn = (turns.get(wanted) ?? 1) + 1;
      turns.set(wanted, turn);
      name = `${wanted}_${turn}`;
    }
    taken.add(name.toLowerCase());
    return name;
  });
}
