import { type ReactNode, useId } from "react";
import type { Varied } from "@/nodes/wrangle/self-tune/settings";
import { Control } from "./controls";
import type { FieldProps } from "./form-context";
import { Remarks, useProblem } from "./frames";
import { ListField } from "./list-field";
import { ObjectField, UnionField } from "./object-field";
import { PrioritiesField } from "./priorities-field";
import { RecordField } from "./record-field";
import { isFields } from "./values";
import { PickedField, VariedField } from "./varied-field";

/** A `bare` field is an item of a list or a record: its label is for screen readers alone. */
export type AnyFieldProps = FieldProps & { readonly bare?: boolean };

/** Fields hold fields, so those that do are handed the component to draw them with. */
export type Nesting = { readonly Field: (props: AnyFieldProps) => ReactNode; readonly bare?: boolean };

/** The field for any setting. */
export function Field(props: AnyFieldProps): ReactNode {
  const { schema } = props;
  const value = props.value ?? schema.default;
  const fields = { ...props, Field, value: isFields(value) ? value : undefined };
  if (schema.widget?.kind === "priorities") return <PrioritiesField {...fields} />;
  if (schema.widget?.kind === "picked") return <PickedField {...fields} />;
  if (schema.widget?.kind === "varied")
    return (
      <VariedField
        {...props}
        Field={Field}
        value={Array.isArray(value) ? (value.filter(isFields) as Varied[]) : undefined}
      />
    );
  if (schema.oneOf) return <UnionField {...fields} />;
  if (schema.type === "array")
    return <ListField {...props} Field={Field} value={Array.isArray(value) ? value : undefined} />;
  if (schema.type === "object") return schema.properties ? <ObjectField {...fields} /> : <RecordField {...fields} />;
  return <SingleField {...props} />;
}

function SingleField({ bare, ...field }: AnyFieldProps): ReactNode {
  const { schema, label } = field;
  const id = useId();
  const problem = useProblem(field);
  const aria = { id, "aria-label": label, "aria-invalid": problem !== undefined, "aria-describedby": `${id}-remarks` };
  const isCheckbox = schema.type === "boolean";
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <div className={isCheckbox ? "flex flex-row-reverse items-start justify-end gap-2" : "flex flex-col gap-1"}>
        {!bare && (
          <label htmlFor={id} className="font-medium">
            {label}
          </label>
        )}
        <Control {...field} aria={aria} />
      </div>
      <Remarks id={aria["aria-describedby"]} problem={problem} description={bare ? undefined : schema.description} />
    </div>
  );
}
