import { X } from "lucide-react";
import { type ReactNode, useContext, useId } from "react";
import { toast } from "sonner";
import { IconButton } from "../ui/button";
import { optionsOf } from "./choice";
import { DraftInput } from "./draft-input";
import type { Nesting } from "./field";
import { type FieldProps, FormContext } from "./form-context";
import { Group } from "./frames";
import { blankOf, type Fields } from "./values";

/** Values under names that the user gives, such as a key column for each table. */
export function RecordField(props: FieldProps<Fields> & Nesting): ReactNode {
  const { schema, label, path, value = {}, required, bare, onChange, Field } = props;
  const { propertyNames: keySchema = {}, additionalProperties } = schema;
  const valueSchema = typeof additionalProperties === "object" ? additionalProperties : {};
  const surroundings = useContext(FormContext);
  const list = useId();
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
      {entries.map(([key, item], index) => {
        // Under a table's name, only that table's columns are offered.
        const tables: typeof surroundings.tables = (port) =>
          surroundings.tables(port).filter(({ name }) => keySchema.widget?.kind !== "table" || name === key);
        return (
          <div key={key} className="grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)_auto] items-start gap-1">
            <DraftInput
              aria-label={`${keyTitle} ${index + 1} of ${label}`}
              list={list}
              value={key}
              onCommit={(next) => setKey(index, next)}
            />
            <FormContext value={{ ...surroundings, tables }}>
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
        );
      })}
      <DraftInput
        aria-label={`Add to ${label}`}
        placeholder={`Add a ${keyTitle.toLowerCase()}, then press Enter`}
        className="border-dashed"
        list={list}
        value=""
        onCommit={(key) => setKey(entries.length, key)}
      />
      <datalist id={list}>
        {optionsOf(keySchema, surroundings).flatMap(({ value: key }) =>
          Object.hasOwn(value, key) ? [] : <option key={key} value={key} />,
        )}
      </datalist>
    </Group>
  );
}
