import { type SettingSchema, variantOf } from "./settings-schema";

export interface SettingChange {
  /** The titles that lead to the setting. */
  readonly titles: readonly string[];
  /** Of a list, only the items that went or came. Null where there is nothing. */
  readonly before: string | null;
  readonly after: string | null;
}

/** How two values of a setting differ, down to the innermost parts. A value that is left out counts as its default. */
export function diffSettings(
  schema: SettingSchema,
  given: unknown,
  next: unknown,
  titles: readonly string[] = [],
): SettingChange[] {
  const [before, after] = [given ?? schema.default, next ?? schema.default];
  if (canonical(before) === canonical(after)) return [];
  if (isRecord(before ?? {}) && isRecord(after ?? {})) {
    const [was, is] = [before ?? {}, after ?? {}];
    const { properties } = variantOf(schema, is) ?? schema;
    return Object.keys({ ...was, ...is }).flatMap((name) => {
      const part = properties?.[name] ?? {};
      return diffSettings(part, Reflect.get(was, name), Reflect.get(is, name), [...titles, part.title ?? name]);
    });
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    const [gone, come] = [without(before, after), without(after, before)];
    // With the same items in another order, the whole list is the news.
    if (gone.length + come.length > 0) return [{ titles, before: inWords(gone, schema), after: inWords(come, schema) }];
  }
  return [{ titles, before: inWords(before, schema), after: inWords(after, schema) }];
}

/** JSON in which the order of an object's keys makes no difference. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function without(items: readonly unknown[], others: readonly unknown[]): unknown[] {
  const taken = new Set(others.map(canonical));
  return items.filter((item) => !taken.has(canonical(item)));
}

function inWords(value: unknown, schema: SettingSchema): string | null {
  if (value === undefined || value === null) return null;
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) {
    return value.map((item) => inWords(item, schema.items ?? {})).join(value.some(isRecord) ? "\n" : ", ") || null;
  }
  if (!isRecord(value))
    return Object.hasOwn(schema.labels ?? {}, String(value)) ? (schema.labels?.[String(value)] ?? null) : String(value);
  const { properties } = variantOf(schema, value) ?? schema;
  return Object.entries(value)
    .map(([name, part]) => `${properties?.[name]?.title ?? name}: ${inWords(part, properties?.[name] ?? {}) ?? "none"}`)
    .join("; ");
}
