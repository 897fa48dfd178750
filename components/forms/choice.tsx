import { type ReactNode, useContext, useState } from "react";
import type { SettingSchema } from "@/core/settings-schema";
import { columnNames } from "@/core/table";
import { Input, Select } from "../ui/input";
import { type ControlProps, FormContext, type Surroundings } from "./form-context";
import { inWords } from "./values";

const OTHER = "\0other";

export type Option = { readonly value: string | number; readonly text: string };

/** The values that a setting is known to be able to take. */
export function optionsOf(
  { enum: values, labels, widget }: SettingSchema,
  { tables, table, sources }: Surroundings,
): Option[] {
  if (values)
    return values.map((value) => ({
      value,
      text: labels?.[value] ?? (/^[a-z][a-z-]+$/.test(`${value}`) ? inWords(`${value}`) : `${value}`),
    }));
  const named = (names: readonly string[]): Option[] => [...new Set(names)].map((value) => ({ value, text: value }));
  if (widget?.kind === "column")
    return named(
      tables(widget.port)
        .filter(({ name }) => name === (table ?? name))
        .flatMap(columnNames),
    );
  if (widget?.kind === "table") return named(tables(widget.port).map(({ name }) => name));
  return widget?.kind === "source" ? named(sources(widget.port)) : [];
}

/** Picks a value of an enum, or a column, table or source. A name can always be typed, since it may not be known yet. */
export function Choice({ schema, path, value, required, onChange, aria }: ControlProps<unknown>): ReactNode {
  const options = optionsOf(schema, useContext(FormContext));
  const [isTyping, setTyping] = useState(false);
  const shown = String(value ?? schema.default ?? "");
  if (isTyping || options.length === 0) {
    return (
      <Input
        {...aria}
        autoFocus={isTyping}
        spellCheck={false}
        placeholder={schema.default === undefined ? `Type the ${schema.widget?.kind}'s name` : String(schema.default)}
        value={String(value ?? "")}
        onFocus={() => setTyping(true)}
        onBlur={() => setTyping(false)}
        onChange={(event) => onChange(event.target.value || undefined, path)}
      />
    );
  }
  const pick = (picked: string): void => {
    if (picked === OTHER) setTyping(true);
    else onChange(options.find((option) => String(option.value) === picked)?.value);
  };
  return (
    <Select {...aria} value={shown} onChange={(event) => pick(event.target.value)}>
      {schema.default === undefined && (!required || shown === "") && (
        <option value="">{required ? "Choose…" : "Not set"}</option>
      )}
      {shown !== "" && !options.some((option) => String(option.value) === shown) && (
        <option value={shown}>{shown}</option>
      )}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.text}
        </option>
      ))}
      {!schema.enum && <option value={OTHER}>Type a name…</option>}
    </Select>
  );
}
