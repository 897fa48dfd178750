import { FAMILIES, type InputPort, type NodeSpec, type OutputPort } from "@/core/node";
import { type SettingSchema, settingsSchema } from "@/core/settings-schema";
import { catalog } from "@/nodes/specs";

/** docs/nodes.md, from the declarations. `npm run docs` writes it, and a test fails when it is out of date. */
export function nodeReference(): string {
  const families = Object.entries(FAMILIES)
    .map(([family, title]) => ({ title, specs: [...catalog.values()].filter((spec) => spec.family === family) }))
    .filter(({ specs }) => specs.length > 0);
  const index = families.map(({ title, specs }) => [title, specs.map(({ type }) => `[${type}](#${type})`).join(", ")]);
  return `${[
    "# Nodes",
    "Generated from the nodes' declarations by `npm run docs`. The first output is the one that a link means when it names no port. A node whose first input is a `table` runs on each table of a collection.",
    table(["Family", "Types"], index),
    ...families.flatMap(({ title, specs }) => [`## ${title}`, ...specs.flatMap(section)]),
  ].join("\n\n")}\n`;
}

function section(spec: NodeSpec): string[] {
  const ports = [...portRows("In", spec.inputs), ...portRows("Out", spec.outputs)];
  const settings = settingRows(settingsSchema(spec), "");
  return [
    `### ${spec.type}`,
    `**${spec.title}.** ${spec.summary}`,
    ...(spec.details ? [spec.details.trim()] : []),
    table(["", "Port", "Carries", "Description"], ports),
    ...(settings.length > 0 ? [table(["Setting", "Type", "Default", "Description"], settings)] : []),
  ];
}

function portRows(direction: string, ports: Readonly<Record<string, InputPort | OutputPort>>): string[][] {
  return Object.entries(ports).map(([name, port]) => [
    direction,
    `\`${name}\``,
    "optional" in port && port.optional ? `${port.kind}, optional` : port.kind,
    port.description,
  ]);
}

function settingRows(schema: SettingSchema, prefix: string): string[][] {
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, setting]) => {
    const fallback = setting.default === undefined ? "" : `\`${JSON.stringify(setting.default)}\``;
    const row = [
      `\`${prefix}${name}\``,
      typeOf(setting),
      schema.required?.includes(name) ? "required" : fallback,
      setting.description ?? setting.title ?? "",
    ];
    return [row, ...settingRows(setting, `${prefix}${name}.`)];
  });
  const stem = prefix.slice(0, -1);
  const nested = [
    ...(schema.items ? settingRows(schema.items, `${stem}[].`) : []),
    ...(typeof schema.additionalProperties === "object" ? settingRows(schema.additionalProperties, `${prefix}*.`) : []),
    ...(schema.oneOf ?? []).flatMap((variant) => settingRows(variant, prefix)),
  ];
  // The variants of a union repeat the settings that they share.
  return [...new Map([...own, ...nested].map((row) => [row.join(), row])).values()];
}

function typeOf({ type, enum: choices, const: only, items, widget, oneOf }: SettingSchema): string {
  if (only !== undefined || choices)
    return (choices ?? [only]).map((choice) => `\`${choice === "\t" ? "\\t" : choice}\``).join(", ");
  if (items) return `list of ${typeOf(items)}`;
  if (widget && widget.kind !== "text-area") return widget.kind === "sql" ? "SQL" : widget.kind;
  return type === "string" ? "text" : (type ?? (oneOf ? "object" : "any"));
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}
