import { isIntegerType } from "@/core/column-kind";

export function formatSeconds(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}

export function formatTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** A share as a percentage that never rounds to none or to all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return `${Number((share * 100).toFixed(1))}%`;
}

/** A share as a whole percentage. */
export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

const statistics = new Intl.NumberFormat("en-US", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});

/** A mean or the like: to two decimals or, if it is small, three digits. */
export function formatStatistic(value: number): string {
  return statistics.format(value);
}

/** A column's type, without the database's jargon where a plain word says the same. */
export function formatType(type: string): string {
  if (isIntegerType(type)) return "whole number";
  return { VARCHAR: "text", BOOLEAN: "true or false", DOUBLE: "number" }[type] ?? type.toLowerCase();
}
