/** Folds a number into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  let mixed = Math.imul(hash ^ value, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}

/** FNV-1a over a stretch of characters, with a final scramble. */
export function hashText(chars: Uint16Array, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ (chars[at] ?? 0), 0x01000193);
  return mix(hash, to - from);
}

/** A repeatable stream of whole numbers, each below the bound that it is asked for. */
export function randomBelow(seed: number): (bound: number) => number {
  let turn = 0;
  return (bound) => Math.floor(((mix(mix(seed, 0x2545f491), ++turn) >>> 0) / 2 ** 32) * bound);
}

/** A power of two that leaves a hash table of this many entries a third empty or more. */
export function tableSize(entries: number): number {
  return 2 ** Math.ceil(Math.log2(entries * 1.5 + 2));
}
