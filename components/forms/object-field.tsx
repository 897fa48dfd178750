import { clsx } from "clsx";
import { type ReactNode, useContext } from "react";
import { defined } from "@/core/edits/level";
import { type SettingSchema, variantOf } from "@/core/settings-schema";
import { Select } from "../ui/input";
import type { Nesting } from "./field";
import { type FieldProps, FormContext, narrowed } from "./form-context";
import { Folded, Group, Stray } from "./frames";
import { asVariant, discriminatorOf, type Fields, inWords } from "./values";

type Props = FieldProps<Fields> & Nesting;

export function ObjectField(props: Props): ReactNode {
  return (
    <Group field={props} bare={props.bare}>
      <Properties {...props} />
    </Group>
  );
}

/** A choice of variant, and then that variant's own fields. */
export function UnionField(props: Props): ReactNode {
  const { schema, label, value, required, bare, onChange } = props;
  const { oneOf = [] } = schema;
  const key = discriminatorOf(schema);
  const variant = value && variantOf(schema, value);
  const nameOf = (each: SettingSchema): string => String(each.properties?.[key]?.const);
  const choose = (name: string): void => {
    const chosen = oneOf.find((each) => nameOf(each) === name);
    onChange(chosen && asVariant(schema, value ?? {}, chosen));
  };
  return (
    <Group field={props} bare={bare}>
      <Select
        aria-label={bare ? inWords(key) : label}
        value={variant ? nameOf(variant) : ""}
        onChange={(event) => choose(event.target.value)}
      >
        {(!variant || (!required && schema.default === undefined)) && (
          <option value="">{required ? "Choose…" : "Not set"}</option>
        )}
        {oneOf.map((each) => (
          <option key={nameOf(each)} value={nameOf(each)}>
            {each.title ?? schema.labels?.[nameOf(each)] ?? inWords(nameOf(each))}
          </option>
        ))}
      </Select>
      {variant?.description && <p className="text-muted text-xs">{variant.description}</p>}
      {variant && <Properties {...props} schema={variant} required />}
    </Group>
  );
}

function Properties({ schema, path, value = {}, required, bare, onChange, Field }: Props): ReactNode {
  const { properties = {}, required: needed = [] } = schema;
  const shown = Object.entries(properties).filter(([, property]) => property.const === undefined);
  const strays = Object.keys(value).filter((name) => !(name in properties));
  const changed = (name: string, next: unknown): Fields | undefined => {
    const fields = defined({ ...value, [name]: next });
    return required || Object.keys(fields).length > 0 ? fields : undefined;
  };
  const field = ([name, property]: [string, SettingSchema]): ReactNode => (
    <Field
      key={name}
      // The description of a list's fields is given once, with its first item.
      schema={typeof path.at(-1) === "number" && path.at(-1) !== 0 ? { ...property, description: undefined } : property}
      label={property.title ?? inWords(name)}
      path={[...path, name]}
      required={needed.includes(name)}
      value={value[name]}
      onChange={(next, typedIn) => onChange(changed(name, next), typedIn)}
    />
  );
  const [tableField = ""] = shown.find(([, property]) => property.widget?.kind === "table") ?? [];
  const surroundings = narrowed(useContext(FormContext), value[tableField]);
  const rare = shown.filter(([, property]) => property.advanced);
  return (
    <div className={clsx("flex flex-col gap-2 empty:hidden", !bare && "border-l-2 pl-2.5")}>
      {strays.map((name) => (
        <Stray key={name} name={name} onRemove={() => onChange(changed(name, undefined))} />
      ))}
      <FormContext value={surroundings}>{shown.filter(([, property]) => !property.advanced).map(field)}</FormContext>
      {rare.length > 0 && (
        <Folded changed={rare.filter(([name]) => value[name] !== undefined).length}>{rare.map(field)}</Folded>
      )}
    </div>
  );
}
