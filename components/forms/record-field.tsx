import { X } from "lucide-react";
import { type ReactNode, useContext } from "react";
import { toast } from "sonner";
import { IconButton } from "../ui/button";
import { AddMenu } from "./add-menu";
import { optionsOf } from "./choice";
import { DraftInput } from "./draft-input";
import type { Nesting } from "./field";
import { type FieldProps, FormContext, narrowed } from "./form-context";
import { Group } from "./frames";
import { blankOf, type Fields } from "./values";

/** Values under names that the user gives, such as a key column for each table. */
export function RecordField(props: FieldProps<Fields> & Nesting): ReactNode {
  const { schema, label, path, value = {}, required, bare, onChange, Field } = props;
  const { propertyNames: keySchema = {}, additionalProperties } = schema;
  const valueSchema = typeof additionalProperties === "object" ? additionalProperties : {};
  const surroundings = useContext(FormContext);
  const unused = optionsOf(keySchema, surroundings).filter((option) => !Object.hasOwn(value, option.value));
  const entries = Object.entries(value);
  const keyTitle = keySchema.title ?? "Name";
  const save = (next: [string, unknown][]): Fields | undefined =>
    next.length > 0 || required ? Object.fromEntries(next) : undefined;
  const setKey = (index: number, key: string): void => {
    if (Object.hasOwn(value, key)) toast.error(`"${key}" is in the list already.`);
    else if (key) onChange(save(entries.toSpliced(index, 1, [key, entries[index]?.[1] ?? blankOf(valueSchema)])));
  };
  return (
    <Group field={props} bare={bare}>
      {entries.map(([key, item], index) => (
        <div key={key} className="grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)_auto] items-start gap-1">
          <DraftInput
            aria-label={`${keyTitle} ${index + 1} of ${label}`}
            value={key}
            onCommit={(next) => setKey(index, next)}
          />
          <FormContext value={narrowed(surroundings, keySchema.widget?.kind === "table" && key)}>
            <Field
              bare
              required
              schema={valueSchema}
              label={`${label}: ${key}`}
              path={[...path, key]}
              value={item}
              onChange={(next, typedIn) =>
                onChange(save(entries.with(index, [key, next ?? blankOf(valueSchema)])), typedIn)
              }
            />
          </FormContext>
          <IconButton
            label={`Remove ${key} from ${label}`}
            icon={X}
            onClick={() => onChange(save(entries.toSpliced(index, 1)))}
          />
        </div>
      ))}
      {unused.length > 0 ? (
        <AddMenu
          label={`Add to ${label}`}
          text="Add…"
          options={unused}
          onPick={(option) => setKey(entries.length, String(option.value))}
        />
      ) : (
        <DraftInput
          aria-label={`Add to ${label}`}
          placeholder={`Type a ${keyTitle.toLowerCase()} to add`}
          className="border-dashed"
          value=""
          onCommit={(key) => setKey(entries.length, key)}
        />
      )}
    </Group>
  );
}
