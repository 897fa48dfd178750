import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useContext } from "react";
import type { SettingSchema } from "@/core/settings-schema";
import { Button, IconButton } from "../ui/button";
import { useFirst } from "../ui/use-first";
import { AddMenu } from "./add-menu";
import { optionsOf } from "./choice";
import type { Nesting } from "./field";
import { type FieldProps, FormContext } from "./form-context";
import { Group } from "./frames";
import { blankOf } from "./values";

type Props = FieldProps<readonly unknown[]> & Nesting;

export function ListField(props: Props): ReactNode {
  const { schema, label, path, value: items = [], required, bare, Field } = props;
  const { items: itemSchema = {} } = schema;
  const isCard = itemSchema.type === "object" || itemSchema.oneOf !== undefined;
  // An empty list is left out, unless that would bring back a default that is not empty.
  const keepsEmpty = required || (Array.isArray(schema.default) && schema.default.length > 0);
  const onChange: Props["onChange"] = (next, typedIn) =>
    props.onChange(next?.length || keepsEmpty ? next : undefined, typedIn);
  const [shown, more] = useFirst(items, 40);
  const swapped = (index: number, other: number): unknown[] =>
    items.with(index, items[other]).with(other, items[index]);
  return (
    <Group field={props} bare={bare}>
      {shown.map((item, index) => {
        const name = `${itemSchema.title ?? label} ${index + 1}`;
        const field = (
          <Field
            bare
            required
            schema={itemSchema}
            label={name}
            path={[...path, index]}
            value={item}
            onChange={(next, typedIn) => onChange(items.with(index, next ?? blankOf(itemSchema)), typedIn)}
          />
        );
        const tools = (
          <div className="flex shrink-0">
            {items.length > 1 && (
              <IconButton
                label={`Move ${name} up`}
                icon={ArrowUp}
                disabled={index === 0}
                onClick={() => onChange(swapped(index, index - 1))}
              />
            )}
            {items.length > 1 && isCard && (
              <IconButton
                label={`Move ${name} down`}
                icon={ArrowDown}
                disabled={index === items.length - 1}
                onClick={() => onChange(swapped(index, index + 1))}
              />
            )}
            <IconButton label={`Remove ${name}`} icon={X} onClick={() => onChange(items.toSpliced(index, 1))} />
          </div>
        );
        return isCard ? (
          <div key={name} className="rounded-md border bg-canvas px-2 pb-2">
            <div className="-mr-2 flex items-center justify-between text-muted text-xs">
              {itemSchema.title ? name : `No. ${index + 1}`}
              {tools}
            </div>
            {field}
          </div>
        ) : (
          <div key={name} className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-1">
            {field}
            {tools}
          </div>
        );
      })}
      {more}
      {!more && items.length < (schema.maxItems ?? Infinity) && (
        <Adder label={label} schema={itemSchema} items={items} onAdd={(added) => onChange([...items, ...added])} />
      )}
    </Group>
  );
}

/** Where items are picked from a known set, such as columns, adding one and picking it are a single step. */
function Adder({
  label,
  schema,
  items,
  onAdd,
}: {
  label: string;
  schema: SettingSchema;
  items: readonly unknown[];
  onAdd(items: unknown[]): void;
}): ReactNode {
  const unused = optionsOf(schema, useContext(FormContext)).filter(({ value }) => !items.includes(value));
  if (unused.length === 0) {
    return (
      !schema.enum && (
        <Button
          icon={Plus}
          aria-label={`Add to ${label}`}
          className="self-start"
          onClick={() => onAdd([blankOf(schema)])}
        >
          Add
        </Button>
      )
    );
  }
  const each = unused.map(({ value, text }) => ({ text, values: [value] }));
  const all =
    unused.length > 1 ? [{ text: `All ${unused.length} of these`, values: unused.map(({ value }) => value) }] : [];
  return (
    <AddMenu label={`Add to ${label}`} text="Add…" options={[...each, ...all]} onPick={({ values }) => onAdd(values)} />
  );
}
