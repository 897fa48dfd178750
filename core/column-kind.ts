/** What a column holds, as far as a person cares. */
export type ColumnKind = "text" | "number" | "date" | "time" | "boolean" | "other";

export function isIntegerType(type: string): boolean {
  return /^U?(TINY|SMALL|BIG|HUGE)INT$|^U?INTEGER$/.test(type);
}

export function isFloatType(type: string): boolean {
  return type === "DOUBLE" || type === "FLOAT";
}

export function decimalOf(type: string): { width: number; scale: number } | undefined {
  const [, width, scale] = /^DECIMAL\((\d+), ?(\d+)\)$/.exec(type) ?? [];
  return width ? { width: Number(width), scale: Number(scale) } : undefined;
}

/** The kind of a DuckDB type. A timestamp is of the kind `date`. */
export function kindOf(type: string): ColumnKind {
  if (type === "VARCHAR") return "text";
  if (type === "BOOLEAN") return "boolean";
  if (isIntegerType(type) || isFloatType(type) || decimalOf(type)) return "number";
  if (/^(DATE|TIMESTAMP[\w ]*)$/.test(type)) return "date";
  return type === "TIME" ? "time" : "other";
}
