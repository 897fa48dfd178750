import { z } from "zod";
import type { NodeSpec } from "./node";
import type { SettingPath } from "./problem";
import type { Widget } from "./settings";

/** The part of JSON Schema that node settings use, with our hints. Forms and the node reference are drawn from it. */
export interface SettingSchema {
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: unknown;
  readonly enum?: readonly (string | number)[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, SettingSchema>>;
  readonly required?: readonly string[];
  readonly propertyNames?: SettingSchema;
  readonly additionalProperties?: SettingSchema | boolean;
  readonly items?: SettingSchema;
  /** The variants of a discriminated union. */
  readonly oneOf?: readonly SettingSchema[];
  readonly widget?: Widget;
  readonly advanced?: boolean;
  readonly labels?: Readonly<Record<string, string>>;
}

const schemas = new WeakMap<NodeSpec, SettingSchema>();

export function settingsSchema(spec: NodeSpec): SettingSchema {
  const schema = schemas.get(spec) ?? (z.toJSONSchema(spec.settings, { io: "input" }) as SettingSchema);
  schemas.set(spec, schema);
  return schema;
}

/** The variant of a discriminated union that a value belongs to. */
export function variantOf(schema: SettingSchema, value: object): SettingSchema | undefined {
  return schema.oneOf?.find((variant) =>
    Object.entries(variant.properties ?? {}).every(
      ([name, property]) => property.const === undefined || property.const === Reflect.get(value, name),
    ),
  );
}

export interface ColumnReference {
  readonly setting: SettingPath;
  readonly port: string;
  readonly column: string;
}

/** Every place where a node's settings name an input column. */
export function* columnReferences(
  schema: SettingSchema,
  value: unknown,
  setting: SettingPath = [],
): Generator<ColumnReference> {
  if (typeof value === "string" && schema.widget?.kind === "column") {
    yield { setting, port: schema.widget.port, column: value };
  } else if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) yield* columnReferences(schema.items, item, [...setting, index]);
  } else if (typeof value === "object" && value !== null) {
    for (const [name, property] of Object.entries((variantOf(schema, value) ?? schema).properties ?? {})) {
      yield* columnReferences(property, Reflect.get(value, name), [...setting, name]);
    }
  }
}
