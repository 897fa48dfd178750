"use client";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { count } from "@/core/words";
import { api } from "../api";
import { useShortcuts } from "../questions/shortcuts";
import { Button, buttonClass } from "../ui/button";
import { SearchInput, Select } from "../ui/input";
import { Listing } from "../ui/listing";
import { Loaded } from "../ui/loaded";
import { Empty } from "../ui/notice";
import { Card, Page } from "../ui/page";
import { type Decision, DecisionRow } from "./decision-row";

const A_PAGE = 100;
const COLUMNS = { About: "", Decision: "w-[20%]", Node: "w-[12%]", "Decided by": "w-48" };

export function Decisions({ projectId }: { projectId: string }): ReactNode {
  const query = useQuery(api.decisions.list.queryOptions({ projectId }));
  const base = `/api/projects/${projectId}/decisions`;
  useShortcuts();
  return (
    <Page
      title="Decisions"
      lead="They outlive runs and edits. Changing one, or taking it back, makes its node stale until the next run."
      actions={Object.entries({ csv: `${base}.csv`, json: base }).map(([format, href]) => (
        <a key={format} href={href} download={`decisions.${format}`} className={buttonClass()}>
          <Download size={14} aria-hidden /> Export {format.toUpperCase()}
        </a>
      ))}
    >
      <Loaded query={query}>{(decisions) => <Browser projectId={projectId} decisions={decisions} />}</Loaded>
    </Page>
  );
}

function Browser({ projectId, decisions }: { projectId: string; decisions: Decision[] }): ReactNode {
  const [search, setSearch] = useState("");
  const [wantedKind, setKind] = useState("");
  const [most, setMost] = useState(A_PAGE);
  const kinds = new Map(decisions.map(({ kind, title }) => [kind, title]));
  const kind = kinds.has(wantedKind) ? wantedKind : "";
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = decisions.filter((decision) => (!kind || decision.kind === kind) && mentions(decision, words));
  const filters = (
    <>
      <Select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value)}>
        <option value="">Every kind</option>
        {[...kinds].map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </Select>
      <SearchInput
        label="Search decisions"
        placeholder="Search values, nodes, people"
        className="w-64"
        value={search}
        onSearch={setSearch}
      />
    </>
  );
  const total = count(decisions.length, "decision");
  return (
    <Card
      title={found.length < decisions.length ? `${found.length} of ${total}` : total}
      actions={decisions.length > 0 && filters}
      flush
    >
      {found.length > 0 ? (
        <Listing label="Decisions" columns={COLUMNS} actions="w-24">
          {found.slice(0, most).map((decision) => (
            <DecisionRow key={`${decision.node} ${decision.question}`} projectId={projectId} decision={decision} />
          ))}
        </Listing>
      ) : (
        <Empty>
          {decisions.length > 0
            ? "No decision matches."
            : "Answers from the inbox, and cells set by hand, will be listed here."}
        </Empty>
      )}
      {found.length > most && (
        <Button variant="quiet" className="m-2" onClick={() => setMost(most + A_PAGE)}>
          Show more
        </Button>
      )}
    </Card>
  );
}

/** Looks also in what the person saw, such as the cells of a pair of records. */
function mentions({ about, verdict, title, nodeName, decidedBy, detail }: Decision, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const text = textsIn([about, verdict, title, nodeName, decidedBy, detail]).join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
