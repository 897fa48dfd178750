import { type Change, diffChars, diffWordsWithSpace } from "diff";

export interface Stretch {
  readonly text: string;
  readonly differs: boolean;
}

/** Past this many edits two texts have too little in common for marks to help, and finding them is slow. */
const MOST_EDITS = 200;
/** Inside a word, letters are marked one by one only if this share of them agrees. Otherwise the marks are confetti. */
const LEAST_SHARED = 0.6;

/** Both texts, cut into what they share and what they do not: by words, and by letters where a word is misspelt. */
export function differences(left: string, right: string): [Stretch[], Stretch[]] {
  const words = diffWordsWithSpace(left, right, { maxEditLength: MOST_EDITS });
  if (!words) return [[{ text: left, differs: true }], [{ text: right, differs: true }]];
  const changes = words.flatMap((change, index) => {
    const [before, after] = [words[index - 1], words[index + 1]];
    if (change.removed && after?.added) return respelling(change, after);
    return change.added && before?.removed ? [] : [change];
  });
  return [stretches(changes.filter(({ added }) => !added)), stretches(changes.filter(({ removed }) => !removed))];
}

function respelling(removed: Change, added: Change): Change[] {
  const letters = diffChars(removed.value, added.value, { maxEditLength: MOST_EDITS }) ?? [];
  const shared = letters.reduce((sum, change) => sum + (change.added || change.removed ? 0 : change.value.length), 0);
  return shared >= LEAST_SHARED * Math.max(removed.value.length, added.value.length) ? letters : [removed, added];
}

function stretches(changes: readonly Change[]): Stretch[] {
  return changes.map(({ value, added, removed }) => ({ text: value, differs: added || removed }));
}
