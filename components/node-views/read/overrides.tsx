import { type ReactNode, useId } from "react";
import type { Detected, TableReading } from "@/nodes/read/report";
import { type ColumnSetting, type Format, NONE, overrides } from "@/nodes/read/settings";
import { formatType } from "../../format";
import { Input, Select } from "../../ui/input";
import { useFirst } from "../../ui/use-first";
import { Section } from "../layout";
import { type ImportSettings, setColumn } from "./import-settings";

type Name = keyof Detected | "lastLine";

const ENCODINGS = ["utf-8", "windows-1252", "iso-8859-2", "windows-1251", "utf-16le", "shift_jis", "gb18030"];

/** The values on offer, where the setting's own schema has no labels. */
const OFFERED: Partial<Record<Name, Record<string, string>>> = {
  encoding: Object.fromEntries(ENCODINGS.map((name) => [name, name])),
  delimiter: { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Space", [NONE]: "None" },
  quote: { '"': 'Double: "', "'": "Single: '", [NONE]: "None" },
};

const LINES: readonly Name[] = ["headerLine", "headerRows", "lastLine"];

const APPLYING: Record<Format, readonly Name[]> = {
  delimited: ["delimiter", "encoding", "quote", "escaping", ...LINES, "shortRows"],
  workbook: ["sheet", ...LINES],
  json: ["records", "encoding"],
  jsonl: ["encoding"],
  xml: ["records", "encoding"],
  parquet: [],
  turtle: ["encoding"],
  "rdf-xml": ["encoding"],
  sqlite: ["sheet"],
};

interface OverridesProps {
  reading: TableReading;
  settings: ImportSettings;
}

/** What was detected about the file, each in a field that overrides it. */
export function FileOverrides({ choosesSheet, ...props }: OverridesProps & { choosesSheet: boolean }): ReactNode {
  const names = APPLYING[props.reading.detected.format].filter((name) => choosesSheet || name !== "sheet");
  return (
    <Section title="How the file is read">
      <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-1">
        {[...names, "format" as const].map((name) => (
          <Override key={`${props.reading.table} ${name}`} name={name} {...props} />
        ))}
      </div>
    </Section>
  );
}

function Override({ name, reading, settings }: OverridesProps & { name: Name }): ReactNode {
  const id = useId();
  const schema = overrides[name];
  const { title, description, labels } = schema.meta() ?? {};
  const value = String(settings.overrides[name] ?? "");
  // What the report gives is only a detection while nothing overrides it.
  const detected = value === "" && name !== "lastLine" ? reading.detected[name] : undefined;
  const offered =
    name === "sheet"
      ? Object.fromEntries(reading.sheets.map((sheet) => [sheet, sheet]))
      : (OFFERED[name] ?? (labels as Record<string, string> | undefined));
  const automatic = detected === undefined ? "Detect" : `${offered?.[detected] ?? detected} (detected)`;

  /** Gives the reason if the text is not a value of the setting. */
  function commit(text: string): string {
    const parsed = schema.safeParse(text === "" ? undefined : LINES.includes(name) ? Number(text) : text);
    if (parsed.success && text !== value) settings.override({ [name]: parsed.data });
    return parsed.error?.issues[0]?.message ?? "";
  }

  return (
    <>
      <label htmlFor={id} title={description}>
        {title}
      </label>
      {offered ? (
        <Select id={id} value={value} onChange={(event) => commit(event.target.value)}>
          <option value="">{automatic}</option>
          {Object.entries({ ...(value !== "" && { [value]: value }), ...offered }).map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </Select>
      ) : (
        <Typed key={value} id={id} value={value} placeholder={automatic} commit={commit} />
      )}
    </>
  );
}

interface TypedProps {
  id?: string;
  "aria-label"?: string;
  value: string;
  placeholder: string;
  commit(text: string): string;
}

/** A field that takes effect on Enter, or when it is left. */
function Typed({ value, commit, ...props }: TypedProps): ReactNode {
  function finish(input: HTMLInputElement): void {
    const fault = commit(input.value.trim());
    input.setAttribute("aria-invalid", String(fault !== ""));
    input.title = fault;
  }
  return (
    <Input
      {...props}
      defaultValue={value}
      onBlur={(event) => finish(event.currentTarget)}
      onKeyDown={(event) => event.key === "Enter" && finish(event.currentTarget)}
    />
  );
}

/** Each column's name and type. */
export function ColumnOverrides({ reading, settings }: OverridesProps): ReactNode {
  const [columns, more] = useFirst(reading.columns, 40);
  return (
    <Section title="Names and types">
      {columns.map(({ nameInFile: name, type, remark }) => {
        const own = settings.overrides.columns?.find((setting) => setting.name === name);
        function rename(text: string): string {
          if (text !== (own?.rename ?? "")) setColumn(settings, { name, rename: text || undefined });
          return "";
        }
        function retype(chosen: string): void {
          const reset = chosen === "" ? { dateOrder: undefined, decimal: undefined } : {};
          setColumn(settings, { name, ...reset, type: (chosen || undefined) as ColumnSetting["type"] });
        }
        const implied = own?.type ?? (own?.dateOrder ? "date" : own?.decimal ? "number" : "");
        return (
          <div key={`${reading.table} ${name}`} className="grid grid-cols-2 gap-x-1.5">
            <Typed
              key={own?.rename}
              aria-label={`New name for ${name}`}
              value={own?.rename ?? ""}
              placeholder={name}
              commit={rename}
            />
            <Select aria-label={`Type of ${name}`} value={implied} onChange={(event) => retype(event.target.value)}>
              <option value="">{implied ? "Detect" : `${formatType(type)} (detected)`}</option>
              <option value="text">Text</option>
              <option value="number">Number</option>
              <option value="date">Date</option>
            </Select>
            {remark && <p className="wrap-anywhere col-span-2 pt-0.5 text-muted text-xs">{remark}</p>}
          </div>
        );
      })}
      {more}
    </Section>
  );
}
