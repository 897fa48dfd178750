import type { ReactNode } from "react";
import type { auditQuestion } from "@/nodes/integrate/evaluate-matches/questions";
import { RecordPair } from "../evidence/record-pair";
import { SameOrDifferent } from "./pair";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

export function AuditScreen(props: PropsFor<typeof auditQuestion>): ReactNode {
  return (
    <Sheet
      prompt="Were these two records rightly merged?"
      lead="Drawn at random, to measure precision. The evidence is hidden, lest it sway you."
      choices={<SameOrDifferent {...props} />}
    >
      <RecordPair records={props.subject.records} cells={props.detail?.cells ?? []} />
    </Sheet>
  );
}
