import type { Column } from "@/core/table";
import { isMeasured } from "@/core/table-view";

export const ROW_HEIGHT = 24;
export const HEADER_HEIGHT = 58;
export const NARROWEST_COLUMN = 56;

/** Browsers cut an element's height off, the strictest at about 17 million pixels. */
export const TALLEST_ELEMENT = 8_000_000;

const CHARACTER_WIDTH = 7.2;
const DIGIT_WIDTH = 8.5;

/** How the rows' true height maps onto a scroll bar that may have to be shorter. */
export interface ScrollRange {
  /** The height of the element that gives the scroll bar its length, without the header. */
  readonly extent: number;
  /** How far the rows can move, in their own pixels. */
  readonly farthest: number;
  /** The rows' pixels for each of the scroll bar's. */
  readonly scale: number;
}

export function scrollRange(rows: number, viewport: number): ScrollRange {
  const height = rows * ROW_HEIGHT;
  const extent = Math.min(height, TALLEST_ELEMENT);
  const farthest = Math.max(0, height - viewport);
  return { extent, farthest, scale: height > extent ? farthest / (extent - viewport) : 1 };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The nearest scroll position at which the stretch from `start` to `end` is in view; its start, if it cannot all be. */
export function revealing(position: number, viewport: number, start: number, end: number): number {
  return Math.min(start, Math.max(position, end - viewport));
}

/** Where each column starts, and then where the last one ends. */
export function edgesOf(widths: readonly number[]): number[] {
  let edge = 0;
  return [0, ...widths.map((width) => (edge += width))];
}

/** The whole numbers from `start` up to, but without, `end`. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

/** Wide enough for the name and for nine in ten of the sampled cells; for a number, all of them. */
export function fittedWidth({ name, type }: Column, sample: readonly (string | null | undefined)[]): number {
  const lengths = sample.map((cell) => cell?.length ?? 0).sort((a, b) => a - b);
  const typical = lengths[Math.ceil(lengths.length * (isMeasured(type) ? 1 : 0.9)) - 1] ?? 14;
  return Math.round(
    clamp(
      Math.max(typical * (isMeasured(type) ? DIGIT_WIDTH : CHARACTER_WIDTH) + 28, name.length * CHARACTER_WIDTH + 62),
      120,
      380,
    ),
  );
}
