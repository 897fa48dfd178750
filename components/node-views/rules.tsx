import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import type { RuleSummary, RulesReport } from "@/nodes/clean/rules/report";
import { Marked } from "../evidence/marked";
import { Badge } from "../ui/badge";
import { SearchInput } from "../ui/input";
import { Listing } from "../ui/listing";
import { Meter } from "../ui/meter";
import { Empty } from "../ui/notice";
import { Scroller } from "../ui/scroller";
import { useFirst } from "../ui/use-first";
import { ReportedByTable } from "./by-table";
import type { TabProps } from "./view";

/** The rules that a node went by, how well the table keeps each, and a switch for each. */
export function Rules({ result, config, onConfigure }: TabProps): ReactNode {
  const off = Array.isArray(config.off) ? config.off.filter((name) => typeof name === "string") : [];
  function toggle(name: string): void {
    const next = off.includes(name) ? off.filter((other) => other !== name) : [...off, name];
    onConfigure({ off: next.length > 0 ? next : undefined });
  }
  return (
    <ReportedByTable<RulesReport> result={result}>
      {({ rules }) =>
        rules.length + off.length === 0 ? (
          <Empty>No rule holds in this table beyond chance. You can write your own in the settings.</Empty>
        ) : (
          <RuleList rules={rules} off={off} onToggle={toggle} />
        )
      }
    </ReportedByTable>
  );
}

interface RuleListProps {
  rules: readonly RuleSummary[];
  off: readonly string[];
  onToggle(name: string): void;
}

function RuleList({ rules, off, onToggle }: RuleListProps): ReactNode {
  const [filter, setFilter] = useState("");
  // A rule that is switched on again has no figures until the next run, and must not vanish meanwhile.
  const [touched, setTouched] = useState<readonly string[]>([]);
  const summaries = new Map(rules.map((rule) => [rule.name, rule]));
  const names = [...new Set([...summaries.keys(), ...touched, ...off])];
  const [shown, more] = useFirst(
    names.filter((name) => name.toLowerCase().includes(filter.trim().toLowerCase())),
    100,
  );
  const broken = rules.filter(({ violations }) => violations > 0).length;
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 border-b px-4 py-1.5">
        <SearchInput label="Filter the rules" placeholder="Filter" value={filter} onSearch={setFilter} />
        <p className="text-muted text-xs">
          {count(rules.length, "rule")}, of which the input breaks {broken}
          {off.length > 0 && `; ${off.length} switched off`}. Add your own in the settings.
        </p>
      </div>
      <Scroller>
        <Listing
          label="Rules"
          columns={{
            Rule: "",
            Support: "w-24 text-right",
            Confidence: "w-40",
            Violations: "w-24 text-right",
            Examples: "w-1/4",
          }}
        >
          {shown.map((name) => (
            <tr key={name} className={clsx("*:py-1!", off.includes(name) && "text-muted")}>
              <td>
                <label className="wrap-anywhere flex items-center gap-2">
                  <input
                    type="checkbox"
                    className="shrink-0 accent-accent"
                    checked={!off.includes(name)}
                    onChange={() => {
                      setTouched([...new Set([...touched, ...off, name])]);
                      onToggle(name);
                    }}
                  />
                  {name}
                  {summaries.get(name)?.origin === "written" && <Badge tone="accent">Yours</Badge>}
                </label>
              </td>
              <Figures summary={summaries.get(name)} isOff={off.includes(name)} />
            </tr>
          ))}
        </Listing>
        {shown.length === 0 && <Empty>No rule has that in its name.</Empty>}
        {more}
      </Scroller>
    </>
  );
}

function Figures({ summary, isOff }: { summary?: RuleSummary; isOff: boolean }): ReactNode {
  if (!summary) {
    return (
      <td colSpan={4} className="text-muted">
        {isOff ? "Switched off" : "Run again to measure it."}
      </td>
    );
  }
  const { support, confidence, violations, examples } = summary;
  const listed = examples.map(({ value, expected }) => (expected === null ? value : `${value} for ${expected}`));
  return (
    <>
      <td className="text-right">{support.toLocaleString("en-US")}</td>
      <td>
        {confidence !== null && (
          <div className="flex items-center gap-2">
            <Meter label="Confidence" share={confidence} className="w-16 shrink-0" />
            {confidence.toLocaleString("en-US", { style: "percent", maximumFractionDigits: 1 })}
          </div>
        )}
      </td>
      <td className="text-right">{violations.toLocaleString("en-US")}</td>
      <td title={listed.join("\n")} className="truncate text-muted">
        {examples.map(({ value, expected }, place) => (
          <span key={place}>
            {place > 0 && " · "}
            <Marked text={value} against={expected} />
          </span>
        ))}
      </td>
    </>
  );
}
