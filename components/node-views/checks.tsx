import type { ReactNode } from "react";
import type { CheckReport, RuleOutcome } from "@/nodes/inspect/check/report";
import { Badge } from "../ui/badge";
import { Listing } from "../ui/listing";
import { Meter } from "../ui/meter";
import { Scroller } from "../ui/scroller";
import { ReportedByTable } from "./by-table";
import type { TabProps } from "./view";

/** Each rule of a `check` node, and how the rows fared. */
export function Checks({ result }: TabProps): ReactNode {
  return (
    <ReportedByTable<CheckReport> result={result}>
      {({ rules }) => (
        <Scroller>
          <Listing label="Rules" columns={{ Rule: "", Outcome: "w-28", "Rows that break it": "w-64", Examples: "" }}>
            {rules.map((outcome, place) => (
              <Outcome key={place} {...outcome} />
            ))}
          </Listing>
        </Scroller>
      )}
    </ReportedByTable>
  );
}

function Outcome({ rule, passed, checked, failing, examples }: RuleOutcome): ReactNode {
  const listed = examples.map(({ source, key, value }) => value ?? `${source} ${key}`).join(" · ");
  return (
    <tr>
      <td className="wrap-anywhere">{rule}</td>
      <td>
        <Badge tone={passed ? "good" : "bad"}>{passed ? "Passed" : "Failed"}</Badge>
      </td>
      <td>
        <div className="flex items-center gap-2">
          <Meter label="Breaking" share={checked ? failing / checked : 0} className="w-16 *:bg-bad" />
          {failing.toLocaleString("en-US")} of {checked.toLocaleString("en-US")}
        </div>
      </td>
      <td title={listed} className="truncate text-muted">
        {listed}
      </td>
    </tr>
  );
}
