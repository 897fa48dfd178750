/** Weights of evidence are log odds in bits. */
export function probabilityOf(bits: number): number {
  return 1 / (1 + Math.exp(-bits * Math.LN2));
}

export function bitsOf(probability: number): number {
  return Math.log2(probability / (1 - probability));
}

export function clamp(value: number, least: number, most: number): number {
  return value < least ? least : Math.min(value, most);
}
