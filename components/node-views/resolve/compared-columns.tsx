import type { ReactNode } from "react";
import { quotedList } from "@/core/words";
import type { ResolveReport } from "@/nodes/integrate/resolve-entities/report";
import { COMPARISONS, ROLES, type Settings } from "@/nodes/integrate/resolve-entities/settings";
import { Select } from "../../ui/input";
import { Meter } from "../../ui/meter";
import { useFirst } from "../../ui/use-first";
import type { TabProps } from "../view";

/** What each column was taken for and what it is worth, with the means to say otherwise. */
export function ComparedColumns({ report, config, onConfigure }: TabProps & { report: ResolveReport }): ReactNode {
  const chosen = (config.columns ?? []) as Partial<Settings["columns"][number]>[];
  const found = new Map(report.columns.map((column) => [column.column, column]));
  const [names, more] = useFirst([...found.keys(), ...report.ignored], 60);
  const strength = (column: string): number =>
    Math.max(0, ...(found.get(column)?.levels ?? []).map(({ weight }) => weight));
  const strongest = Math.max(1, ...names.map(strength));

  function choose(
    column: string,
    setting: "role" | "comparison",
    labels: Record<string, string>,
    automatic: string,
  ): ReactNode {
    const own = chosen.find((choice) => choice.column === column);
    const value = own?.[setting] ?? "auto";
    function change(picked: string): void {
      const next = { ...own, column, [setting]: picked };
      const isPlain = (next.role ?? "auto") === "auto" && (next.comparison ?? "auto") === "auto";
      onConfigure({ columns: [...chosen.filter((choice) => choice !== own), ...(isPlain ? [] : [next])] });
    }
    return (
      <Select
        aria-label={setting === "role" ? `What ${column} holds` : `How ${column} is compared`}
        className="w-full"
        value={value}
        onChange={(event) => change(event.target.value)}
      >
        <option value="auto">{value === "auto" ? automatic : "Work it out"}</option>
        <optgroup label="Set to">
          {Object.entries(labels).map(([key, label]) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </optgroup>
      </Select>
    );
  }

  return (
    <table aria-label="Columns" className="w-full table-fixed text-left [&_:is(td,th)]:py-0.5 [&_:is(td,th)]:pr-2">
      <thead>
        <tr className="text-muted text-xs *:font-semibold">
          {["Column", "Holds", "Compared", "Agreement is worth"].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {names.map((name) => {
          const column = found.get(name);
          const remarks = [
            column?.repeats.length ? `Repeats ${quotedList(column.repeats, 3)}.` : "",
            column?.placeholders.length ? `Ignores ${quotedList(column.placeholders, 3)}.` : "",
          ].join(" ");
          return (
            <tr key={name}>
              <th scope="row" className="font-medium">
                <div className="truncate">{name}</div>
                <div title={remarks} className="truncate font-normal text-muted text-xs">
                  {remarks}
                </div>
              </th>
              <td>
                {choose(
                  name,
                  "role",
                  { ...ROLES, ignore: "Do not compare" },
                  column ? ROLES[column.role] : "Not compared",
                )}
              </td>
              <td>{column && choose(name, "comparison", COMPARISONS, COMPARISONS[column.comparison])}</td>
              <td
                title={column?.levels.map(({ finding, weight }) => `${finding}: ${weight.toFixed(1)} bits`).join("\n")}
              >
                {column && column.levels.length > 0 && (
                  <div className="flex items-center gap-2 text-muted text-xs tabular-nums">
                    <Meter label="Beside the strongest column" share={strength(name) / strongest} className="flex-1" />
                    <span className="w-14 text-right">{strength(name).toFixed(1)} bits</span>
                  </div>
                )}
              </td>
            </tr>
          );
        })}
        {more && (
          <tr>
            <td>{more}</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
