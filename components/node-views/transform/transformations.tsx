import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { transformationQuestion } from "@/nodes/wrangle/harmonise-formats/questions";
import type { HarmoniseReport, Transformation } from "@/nodes/wrangle/harmonise-formats/report";
import { CellValue } from "../../grid/cell-value";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Figures } from "../../ui/figures";
import { SearchInput, Select } from "../../ui/input";
import { Listing } from "../../ui/listing";
import { Meter } from "../../ui/meter";
import { Empty } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Reported } from "../layout";
import { type TabProps, useDecisions } from "../view";

const FILTERS = {
  "Columns in another format": ({ differs, program }: Transformation) => differs || program !== null,
  Rewritten: ({ applied }: Transformation) => applied,
  "Left in another format": ({ differs, applied }: Transformation) => differs && !applied,
  "All matched columns": () => true,
};
type Filter = keyof typeof FILTERS;

/** What `harmonise-formats` found for each source column, with the means to overrule it. */
export function Transformations(props: TabProps): ReactNode {
  return <Reported<HarmoniseReport> result={props.result}>{(report) => <List {...props} {...report} />}</Reported>;
}

function List({ transformations, ...subject }: TabProps & HarmoniseReport): ReactNode {
  const [filter, setFilter] = useState<Filter>("Columns in another format");
  const [search, setSearch] = useState("");
  const { made, busy, change } = useDecisions(subject, transformationQuestion);
  const matching = transformations
    .filter(FILTERS[filter])
    .filter(({ source, column, target }) =>
      `${source} ${column} ${target}`.toLowerCase().includes(search.toLowerCase()),
    );
  const [shown, more] = useFirst(matching, 50);

  function actionFor({ source, column, program, applied }: Transformation): ReactNode {
    if (program === null) return null;
    const decision = made.find(({ subject }) => subject.source === source && subject.column === column);
    const [label, changes] = decision
      ? [decision.answer.apply ? "Undo approval" : "Undo rejection", { remove: [decision.question] }]
      : [
          applied ? "Reject" : "Approve",
          { set: [{ subject: { source, column }, answer: { apply: !applied }, detail: { program } }] },
        ];
    return (
      <>
        {" "}
        <Button aria-label={`${label}: ${column} in ${source}`} disabled={busy} onClick={() => change(changes)}>
          {label}
        </Button>
        {decision && <p className="mt-1 truncate text-muted text-xs">by {decision.decidedBy}</p>}
      </>
    );
  }
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b px-4 py-1.5">
        <Figures
          figures={{
            "Columns rewritten": transformations.filter(FILTERS.Rewritten).length,
            "Cells changed": transformations.reduce((sum, { changed }) => sum + changed, 0),
            "Left in another format": transformations.filter(FILTERS["Left in another format"]).length,
          }}
        />
        <Select
          aria-label="Show"
          className="ml-auto"
          value={filter}
          onChange={(event) => setFilter(event.target.value as Filter)}
        >
          {Object.keys(FILTERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        <SearchInput
          label="Search sources and columns"
          placeholder="Search"
          className="w-32"
          value={search}
          onSearch={setSearch}
        />
      </div>
      {matching.length === 0 ? (
        <Empty>There are no such columns.</Empty>
      ) : (
        <Scroller>
          <Listing label="Transformations" columns={{ Column: "w-1/6", Program: "", Outcome: "w-2/7" }} actions="w-36">
            {shown.map((found) => (
              <Row key={JSON.stringify([found.source, found.column, found.target])} {...found}>
                {actionFor(found)}
              </Row>
            ))}
          </Listing>
          {more}
        </Scroller>
      )}
    </>
  );
}

function Row({ children, ...found }: Transformation & { children: ReactNode }): ReactNode {
  const { source, column, target, program, samples, applied, changed, differs, validation, reason } = found;
  return (
    <tr className="wrap-anywhere align-top">
      <td>
        <p className="font-medium">{column}</p>
        <p className="text-muted text-xs">
          in {source}, for {target}
        </p>
      </td>
      <td>
        {program ?? <span className="text-muted">None</span>}
        {samples.slice(0, 2).map(([before, after]) => (
          <p key={before} className="mt-0.5 flex items-center gap-1.5 text-xs">
            <span className="truncate rounded-xs bg-bad-soft px-1 text-bad">
              <CellValue value={before} />
            </span>
            <ArrowRight size={12} role="img" aria-label="becomes" className="shrink-0 text-muted" />
            <span className="truncate rounded-xs bg-good-soft px-1 text-good">{after}</span>
          </p>
        ))}
      </td>
      <td>
        <div className="flex items-center gap-2">
          <Badge tone={applied ? "good" : differs ? "warn" : "neutral"}>
            {applied ? `${count(changed, "cell")} changed` : "Left alone"}
          </Badge>
          {validation !== null && <Meter label="Validation" share={validation} className="w-16" />}
        </div>
        <p className="mt-0.5 text-muted text-xs">
          {reason} {found.examplesFrom && `Evidence: ${found.examplesFrom} (${found.examples}).`}
        </p>
      </td>
      <td className="text-right">{children}</td>
    </tr>
  );
}
