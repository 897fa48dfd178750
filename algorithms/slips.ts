/** For each character, the places where the pattern has it. All zero between calls. */
const places = new Int32Array(1 << 16);
const WORD_BITS = 32;

/**
 * The edit distance between two stretches of characters, counting a swap of neighbours as one slip: Hyyrö's
 * bit-parallel form of Myers' algorithm. Past 32 differing characters it is an upper bound.
 */
export function slips(a: Uint16Array, aFrom: number, aTo: number, b: Uint16Array, bFrom: number, bTo: number): number {
  while (aFrom < aTo && bFrom < bTo && a[aFrom] === b[bFrom]) {
    aFrom++;
    bFrom++;
  }
  while (aFrom < aTo && bFrom < bTo && a[aTo - 1] === b[bTo - 1]) {
    aTo--;
    bTo--;
  }
  const length = aTo - aFrom;
  if (length === 0 || bFrom === bTo || length > WORD_BITS || bTo - bFrom > WORD_BITS)
    return Math.max(length, bTo - bFrom);

  for (let at = 0; at < length; at++) {
    const char = a[aFrom + at] ?? 0;
    places[char] = (places[char] ?? 0) | (1 << at);
  }
  const last = length - 1;
  let distance = length;
  let up = -1;
  let down = 0;
  let diagonal = 0;
  let before = 0;
  for (let at = bFrom; at < bTo; at++) {
    const here = places[b[at] ?? 0] ?? 0;
    diagonal = (((~diagonal & here) << 1) & before) | ((((here & up) + up) | 0) ^ up) | here | down;
    const more = down | ~(diagonal | up);
    const less = diagonal & up;
    distance += ((more >>> last) & 1) - ((less >>> last) & 1);
    const carried = (more << 1) | 1;
    up = (less << 1) | ~(diagonal | carried);
    down = carried & diagonal;
    before = here;
  }
  for (let at = aFrom; at < aTo; at++) places[a[at] ?? 0] = 0;
  return distance;
}

export function sharedStart(chars: Uint16Array, aFrom: number, aTo: number, bFrom: number, bTo: number): number {
  let length = 0;
  while (aFrom + length < aTo && bFrom + length < bTo && chars[aFrom + length] === chars[bFrom + length]) length++;
  return length;
}

/** Whether the first stretch occurs in the second, passing over the character `skipped` there. */
export function occursIn(
  chars: Uint16Array,
  from: number,
  to: number,
  inFrom: number,
  inTo: number,
  skipped = -1,
): boolean {
  const first = chars[from];
  for (let start = inFrom; start + to - from <= inTo; start++) {
    if (chars[start] !== first) continue;
    let next = from + 1;
    for (let at = start + 1; at < inTo && next < to; at++) {
      if (chars[at] === chars[next]) next++;
      else if (chars[at] !== skipped) break;
    }
    if (next === to) return true;
  }
  return false;
}

const pair = new Uint16Array(2048);

/** `slips` between two strings. Very long ones count as wholly different, unless they are equal. */
export function slipsBetween(a: string, b: string): number {
  const end = a.length + b.length;
  if (end > pair.length) return a === b ? 0 : Math.max(a.length, b.length);
  for (let at = 0; at < a.length; at++) pair[at] = a.charCodeAt(at);
  for (let at = 0; at < b.length; at++) pair[a.length + at] = b.charCodeAt(at);
  return slips(pair, 0, a.length, pair, a.length, end);
}
