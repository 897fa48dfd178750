import { ordinalSuffix } from "../numbers";

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

export function quoted(text: string): string {
  return `“${text}”`;
}

export function figure(number: number): string {
  return number.toLocaleString("en-US", { maximumFractionDigits: 9 });
}

export function counted(amount: number, noun: string): string {
  return `${figure(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** 2 is "second", and -2 "second last". */
export function ordinal(nth: number): string {
  const size = Math.abs(nth);
  const word = ORDINALS[size - 1] ?? size + ordinalSuffix(size);
  return nth > 0 ? word : nth === -1 ? "last" : `${word} last`;
}
