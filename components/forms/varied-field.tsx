import { X } from "lucide-react";
import { type ReactNode, useContext } from "react";
import type { Json } from "@/core/json";
import { type SettingSchema, settingsSchema } from "@/core/settings-schema";
import { count } from "@/core/words";
import { catalog } from "@/nodes/specs";
import { gridSize, labelOf, tuneSettings, type Varied } from "@/nodes/wrangle/self-tune/settings";
import { Button, IconButton } from "../ui/button";
import { AddMenu } from "./add-menu";
import type { Nesting } from "./field";
import { type FieldProps, FormContext } from "./form-context";
import { Group, Remarks, useProblem } from "./frames";
import { blankOf, type Fields, inWords } from "./values";

/** A setting inside a tuner that could be varied. */
interface Variable extends Pick<Varied, "node" | "setting"> {
  readonly text: string;
  readonly schema: SettingSchema;
  readonly now: unknown;
}

/** The settings that a tuner varies. Each value is typed in the setting's own control. */
export function VariedField(props: FieldProps<readonly Varied[]> & Nesting): ReactNode {
  const { path, value: items = [], onChange } = props;
  const variables = useContext(FormContext).inner.flatMap(({ path: node, node: { type }, config }): Variable[] => {
    const spec = catalog.get(type);
    if (!spec || spec.role || spec.tunes) return [];
    return Object.entries(settingsSchema(spec).properties ?? {}).map(([setting, schema]) => {
      const text = `${node} · ${schema.title ?? inWords(setting)}`;
      return { node, setting, text, schema, now: config[setting] ?? schema.default };
    });
  });
  const listed = tuneSettings.shape.vary.safeParse(items).data ?? [];
  return (
    <Group field={props}>
      {items.map((item, index) => (
        <Axis
          key={labelOf(item)}
          {...props}
          variable={variables.find((each) => labelOf(each) === labelOf(item))}
          path={[...path, index]}
          item={item}
          onItem={(next, typedIn) => onChange(next ? items.with(index, next) : items.toSpliced(index, 1), typedIn)}
        />
      ))}
      <AddMenu
        label="Vary a setting"
        options={variables.filter(
          (each) => each.setting !== "questions" && !items.some((item) => labelOf(item) === labelOf(each)),
        )}
        onPick={(variable) =>
          onChange([...items, { node: variable.node, setting: variable.setting, values: firstValues(variable) }])
        }
      />
      <p className="text-muted text-xs">
        {variables.length === 0 && "Open this node, and put the nodes to be tuned inside."}
        {listed.length > 0 && `That makes ${count(gridSize(listed), "combination")}.`}
      </p>
    </Group>
  );
}

function firstValues({ schema, now }: Variable): Json[] {
  if (schema.type === "boolean") return [false, true];
  return [...(schema.enum ?? [(now ?? blankOf(schema)) as Json])];
}

interface AxisProps extends Pick<FieldProps, "schema" | "path">, Nesting {
  variable: Variable | undefined;
  item: Varied;
  onItem(item: Varied | undefined, typedIn?: FieldProps["path"]): void;
}

function Axis({ schema, path, variable, item, onItem, Field }: AxisProps): ReactNode {
  const surroundings = useContext(FormContext);
  const { node, setting, values, range } = item;
  const text = variable?.text ?? labelOf(item);
  const isNumber = variable?.schema.type === "number" || variable?.schema.type === "integer";
  const numbers = (values ?? []).filter((each) => typeof each === "number");
  const swapped: Fields = range
    ? { values: [range.from, range.to] }
    : { range: { from: Math.min(...numbers, 1), to: Math.max(...numbers, 1) } };
  const [name, own]: [string, SettingSchema] = range
    ? ["range", schema.items?.properties?.range ?? {}]
    : ["values", { type: "array", items: { ...variable?.schema, title: "Value" } }];
  return (
    <section aria-label={text} className="flex flex-col gap-1 rounded-md border bg-canvas px-2 pb-2">
      <div className="-mr-2 flex items-center justify-between font-medium">
        <span className="truncate">{text}</span>
        <IconButton label={`Stop varying ${text}`} icon={X} onClick={() => onItem(undefined)} />
      </div>
      {variable && (
        <FormContext value={{ ...surroundings.inside(node), problems: surroundings.problems }}>
          <Field
            bare
            required
            schema={own}
            label={inWords(name)}
            path={[...path, name]}
            value={range ?? values}
            onChange={(next, typedIn) => onItem({ node, setting, [name]: next }, typedIn)}
          />
        </FormContext>
      )}
      {isNumber && (
        <Button variant="quiet" className="self-start" onClick={() => onItem({ node, setting, ...swapped })}>
          {range ? "List the values instead" : "Give a range instead"}
        </Button>
      )}
      <Remarks problem={useProblem({ path })} />
    </section>
  );
}

/** The candidate that was picked in the comparison. It shows only while there is one. */
export function PickedField(props: FieldProps<Fields>): ReactNode {
  const { value, onChange } = props;
  return (
    value && (
      <Group field={{ ...props, schema: {} }}>
        {Object.entries(value).map(([label, picked]) => (
          <p key={label} className="truncate text-muted">
            {label} = {JSON.stringify(picked)}
          </p>
        ))}
        <Button className="self-start" onClick={() => onChange(undefined)}>
          Let the best flow on
        </Button>
      </Group>
    )
  );
}
