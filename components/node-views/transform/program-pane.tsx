import { ArrowRight, X } from "lucide-react";
import type { ReactNode } from "react";
import { count } from "@/core/words";
import type { Outputs } from "../../api";
import { CellValue } from "../../grid/cell-value";
import { Button, IconButton } from "../../ui/button";
import { FIELD } from "../../ui/input";
import { Meter } from "../../ui/meter";
import { Notice } from "../../ui/notice";
import { Scroller } from "../../ui/scroller";
import { useFirst } from "../../ui/use-first";
import { Section } from "../layout";
import type { Teacher } from "./lesson";
import { WantedInput } from "./wanted-input";

type Preview = Outputs["transform"]["program"];

const CAUSES = {
  "does-not-apply": "The program does not apply.",
  "programs-disagree": "Other programs that fit give",
  "unlike-examples": "This is unlike the examples.",
} as const;

/** The program in words, the rows that it is least sure of, and the examples so far. */
export function ProgramPane({
  preview,
  error,
  teacher,
}: {
  preview?: Preview;
  error?: string;
  teacher: Teacher;
}): ReactNode {
  return (
    <Scroller className="flex w-96 max-w-2/5 shrink-0 flex-col gap-3.5 border-l p-3">
      {error && <Notice tone="bad">{error}</Notice>}
      {!error && preview && (
        <Section title="Program">
          <div role="status" className="wrap-anywhere flex flex-col gap-1">
            {preview.words.map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
            {preview.words.length === 0 && <p className="text-muted">None yet. One example is often enough.</p>}
          </div>
          {preview.words.length > 0 && <Coverage {...preview} />}
        </Section>
      )}
      {!error && preview && preview.words.length > 0 && (
        <Section title="Least sure of">
          {preview.doubts.length === 0 && <p className="text-muted">No row is in doubt.</p>}
          {preview.doubts.map((doubt) => (
            <DoubtCard key={JSON.stringify(doubt.inputs)} {...doubt} teacher={teacher} />
          ))}
        </Section>
      )}
      {teacher.examples.length > 0 && <Examples teacher={teacher} />}
    </Scroller>
  );
}

function Coverage({ applies, sampled, isSample }: Preview): ReactNode {
  return (
    <p className="flex items-center gap-2 text-muted text-xs">
      <Meter label="Rows that it applies to" share={applies / Math.max(sampled, 1)} className="w-16" />
      Applies to {applies.toLocaleString("en-US")} of {count(sampled, isSample ? "sampled row" : "row")} with a value
    </p>
  );
}

function DoubtCard({
  inputs,
  output,
  alternatives,
  cause,
  teacher,
}: Preview["doubts"][number] & { teacher: Teacher }): ReactNode {
  return (
    <div className="flex flex-col gap-1 rounded-md border px-2 py-1.5">
      <div className="flex items-center gap-2">
        <span title={inputs.join(" · ")} className="min-w-0 flex-1 truncate">
          <CellValue value={inputs.join(" · ")} />
        </span>
        <ArrowRight size={13} aria-hidden className="shrink-0 text-muted" />
        <WantedInput {...{ teacher, inputs, output }} placeholder="wanted value" className={`${FIELD} h-6 w-2/5`} />
      </div>
      <div className="flex flex-wrap items-center gap-x-1.5 gap-y-1 text-muted text-xs">
        {cause && CAUSES[cause]}
        {alternatives.map((text) => (
          <Button
            key={text}
            aria-label={`Use ${text}`}
            className="h-5! max-w-full text-ink"
            onClick={() => teacher.teach(inputs, text)}
          >
            <span className="truncate">{text}</span>
          </Button>
        ))}
      </div>
    </div>
  );
}

function Examples({ teacher }: { teacher: Teacher }): ReactNode {
  const [shown, more] = useFirst(teacher.examples, 20);
  return (
    <Section title="Your examples">
      <ul>
        {shown.map(({ inputs, output }, place) => (
          <li key={place} className="flex items-center gap-2">
            <span className="min-w-0 flex-1 truncate">
              <CellValue value={inputs.join(" · ") || null} />
            </span>
            <ArrowRight size={13} role="img" aria-label="becomes" className="shrink-0 text-muted" />
            <span className="min-w-0 flex-1 truncate font-medium">
              <CellValue value={output || null} />
            </span>
            <IconButton
              label={`Remove the example for ${inputs.join(", ")}`}
              icon={X}
              onClick={() => teacher.teach(inputs)}
            />
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
