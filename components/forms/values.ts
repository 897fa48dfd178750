import { type SettingSchema, variantOf } from "@/core/settings-schema";

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What a new item of a list starts as. */
export function blankOf(schema: SettingSchema): unknown {
  if (schema.default !== undefined) return schema.default;
  if (schema.const !== undefined) return schema.const;
  if (schema.oneOf?.[0]) return blankOf(schema.oneOf[0]);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "object") {
    const { properties = {}, required = [] } = schema;
    // A text or a number is left out, so that it shows as a setting that needs a value.
    const decided = Object.entries(properties).filter(
      ([name, each]) =>
        each.const !== undefined || (required.includes(name) && (each.enum || each.oneOf || each.type === "object")),
    );
    return Object.fromEntries(decided.map(([name, each]) => [name, blankOf(each)]));
  }
  return (
    { array: [], boolean: false, number: schema.minimum ?? 0, integer: Math.max(0, schema.minimum ?? 0) }[
      schema.type ?? ""
    ] ?? ""
  );
}

/** The property that tells the variants of a union apart. */
export function discriminatorOf({ oneOf = [] }: SettingSchema): string {
  const [name = ""] =
    Object.entries(oneOf[0]?.properties ?? {}).find(([, property]) => property.const !== undefined) ?? [];
  return name;
}

/** A union's value as another variant. What both variants have, such as the column, is kept. */
export function asVariant(union: SettingSchema, value: Fields, variant: SettingSchema): Fields {
  const before = variantOf(union, value)?.properties ?? {};
  const kept = Object.entries(value).filter(([name, each]) => {
    const now = variant.properties?.[name];
    return (
      now &&
      now.const === undefined &&
      now.type === before[name]?.type &&
      (!now.enum || now.enum.some((option) => option === each))
    );
  });
  return { ...(blankOf(variant) as Fields), ...Object.fromEntries(kept) };
}

/** `duplicateFree` becomes "Duplicate free". */
export function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[-_]/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
