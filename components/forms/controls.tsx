import { clsx } from "clsx";
import { FolderOpen } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { IconButton } from "../ui/button";
import { FIELD, Input } from "../ui/input";
import { Choice } from "./choice";
import { ConnectionControl } from "./connection-control";
import { DraftInput } from "./draft-input";
import type { ControlProps } from "./form-context";
import { PathBrowser } from "./path-browser";

const SqlEditor = lazy(async () => ({ default: (await import("./sql-editor")).SqlEditor }));

/** The control for a single value: by its widget, or else by its type. */
export function Control(props: ControlProps<unknown>): ReactNode {
  const { schema, path, value, onChange, aria } = props;
  const { widget } = schema;
  const text = { ...props, value: value === undefined ? undefined : String(value) };
  switch (widget?.kind) {
    case "column":
    case "table":
    case "source":
      return <Choice {...props} />;
    case "connection":
      return <ConnectionControl {...text} />;
    case "path":
      return <PathControl {...text} pick={widget.pick} />;
    case "sql":
      return (
        <Suspense fallback={<div className={clsx(FIELD, widget.form === "query" ? "h-40" : "h-7")} />}>
          <SqlEditor {...text} form={widget.form} />
        </Suspense>
      );
    case "text-area":
      return (
        <textarea
          {...aria}
          className={clsx(FIELD, "field-sizing-content max-h-72 min-h-16 py-1")}
          value={text.value ?? ""}
          placeholder={placeholderOf(props)}
          onChange={(event) => onChange(event.target.value || undefined, path)}
        />
      );
  }
  if (schema.enum) return <Choice {...props} />;
  if (schema.type === "boolean") {
    return (
      <input
        {...aria}
        type="checkbox"
        className="mt-0.5 size-3.5 shrink-0 accent-accent"
        checked={(value ?? schema.default) === true}
        onChange={(event) => onChange(event.target.checked)}
      />
    );
  }
  return schema.type === "number" || schema.type === "integer" ? (
    <NumberControl {...props} />
  ) : (
    <TextControl {...text} />
  );
}

function placeholderOf({ schema }: Pick<ControlProps<unknown>, "schema">): string | undefined {
  return schema.default === undefined ? undefined : String(schema.default);
}

function TextControl({ schema, path, value, required, onChange, aria }: ControlProps<string>): ReactNode {
  // Where the empty text is a value that the default does not give, as a separator can be, emptying the field means that.
  const takesEmpty = !schema.minLength && (required || Boolean(schema.default));
  return (
    <Input
      {...aria}
      spellCheck={false}
      autoComplete="off"
      placeholder={takesEmpty ? undefined : placeholderOf({ schema })}
      value={value ?? (takesEmpty ? String(schema.default ?? "") : "")}
      onChange={(event) => onChange(event.target.value || (takesEmpty ? "" : undefined), path)}
    />
  );
}

function NumberControl({ schema, path, value, onChange, aria }: ControlProps<unknown>): ReactNode {
  // What is being typed, such as "0.0" or "-", is kept for as long as it means the value that is set.
  const [typed, setTyped] = useState<{ text: string; means: unknown }>();
  return (
    <Input
      {...aria}
      inputMode={schema.type === "integer" ? "numeric" : "decimal"}
      autoComplete="off"
      className="w-32 max-w-full tabular-nums"
      placeholder={placeholderOf({ schema })}
      value={typed && typed.means === value ? typed.text : String(value ?? "")}
      onBlur={() => setTyped(undefined)}
      onChange={({ target: { value: text } }) => {
        // Text that is no number is set as it is, so that it shows as a problem and the default does not quietly apply.
        const means = text.trim() === "" ? undefined : Number.isFinite(Number(text)) ? Number(text) : text;
        setTyped({ text, means });
        onChange(means, path);
      }}
    />
  );
}

function PathControl({
  pick,
  label,
  value,
  onChange,
  aria,
}: ControlProps<string> & { pick: "file" | "folder" | "destination" }): ReactNode {
  const [isBrowsing, setBrowsing] = useState(false);
  return (
    <div className="flex gap-1">
      <DraftInput
        {...aria}
        className="flex-1"
        title={value}
        value={value ?? ""}
        onCommit={(path) => onChange(path || undefined)}
      />
      <IconButton
        label={`Browse for the ${label.toLowerCase()}`}
        variant="plain"
        icon={FolderOpen}
        onClick={() => setBrowsing(true)}
      />
      {isBrowsing && <PathBrowser pick={pick} current={value} onPick={onChange} onClose={() => setBrowsing(false)} />}
    </div>
  );
}
