import type { ReactNode } from "react";
import type { Drift } from "@/core/drift";
import { count, quotedList } from "@/core/words";
import {
  type Ambiguity,
  type ProposedSeries,
  type ReadReport,
  type TableReading,
  WITHOUT_A_KEY,
} from "@/nodes/read/report";
import { seriesMode } from "@/nodes/read/settings";
import { Button } from "../../ui/button";
import { Select } from "../../ui/input";
import { Notice } from "../../ui/notice";
import { useFirst } from "../../ui/use-first";
import { Section } from "../layout";
import type { TabProps } from "../view";
import { type ImportSettings, setColumn } from "./import-settings";

const CHOICE = "h-auto! min-h-7 justify-between! whitespace-normal! text-left text-ink";

interface ReadingProps {
  reading: TableReading;
  settings: ImportSettings;
}

/** What a person should decide or know about one table. */
export function TableFindings({ reading, drift, settings }: ReadingProps & { drift?: Drift }): ReactNode {
  const { ambiguities, notes, warnings } = reading;
  const [sentences, more] = useFirst([...new Set([...warnings, ...notes])], 6);
  return (
    <>
      {ambiguities.map((ambiguity) => (
        <Choose key={ambiguity.column} {...ambiguity} settings={settings} />
      ))}
      {drift && <Drifted {...drift} reading={reading} settings={settings} />}
      <KeyChoice reading={reading} settings={settings} />
      {sentences.length > 0 && (
        <Section title="What was done">
          {sentences.map((sentence) => (
            <p
              key={sentence}
              className={warnings.includes(sentence) ? "wrap-anywhere text-warn text-xs" : "wrap-anywhere text-xs"}
            >
              {sentence}
            </p>
          ))}
          {more}
        </Section>
      )}
    </>
  );
}

function Choose({ column, example, choices, settings }: Ambiguity & { settings: ImportSettings }): ReactNode {
  const own: Record<string, unknown> = settings.overrides.columns?.find(({ name }) => name === column) ?? {};
  return (
    <Notice tone="warn" className="flex flex-col gap-1.5 pb-2.5">
      <p>
        <b>{column}</b> stays text until you say how to read {example}.
      </p>
      {choices.map(({ label, reads, setting }) => (
        <Button
          key={label}
          aria-pressed={Object.entries(setting).every(([name, value]) => own[name] === value)}
          className={`${CHOICE} aria-pressed:border-accent aria-pressed:bg-accent-soft`}
          onClick={() => setColumn(settings, setting)}
        >
          {label} <span className="font-normal text-muted">{reads}</span>
        </Button>
      ))}
    </Notice>
  );
}

function Drifted({ lost, gained, renamed, reading, settings }: Drift & ReadingProps): ReactNode {
  if (lost.length + gained.length + renamed.length === 0) return null;
  const inFile = (column: string): string => reading.columns.find(({ name }) => name === column)?.nameInFile ?? column;
  return (
    <Notice tone="warn" className="flex flex-col gap-1">
      <b>Its columns have changed</b>
      {lost.length > 0 && <p>Lost: {quotedList(lost, 12)}</p>}
      {gained.length > 0 && <p>Gained: {quotedList(gained, 12)}</p>}
      {renamed.map(({ from, to }) => (
        <div key={from} className="flex flex-col gap-1 pb-1">
          <p>
            "{from}" seems to be "{to}" now.
          </p>
          <Button className={CHOICE} onClick={() => setColumn(settings, { name: inFile(to), rename: from })}>
            Keep calling it "{from}"
          </Button>
        </div>
      ))}
    </Notice>
  );
}

function KeyChoice({ reading: { proposedKeys, columns }, settings: { key, setKey } }: ReadingProps): ReactNode {
  const [proposed] = proposedKeys;
  const names = [...new Set([...proposedKeys, ...columns.map(({ name }) => name), ...(key ? [key] : [])])];
  return (
    <Section title="Key">
      <div className="flex gap-1.5">
        <Select
          aria-label="Key column"
          className="flex-1"
          value={key ?? ""}
          onChange={(event) => setKey(event.target.value || undefined)}
        >
          <option value="">No key</option>
          {names.map((name) => (
            <option key={name} value={name}>
              {proposedKeys.includes(name) ? `${name} (unique)` : name}
            </option>
          ))}
        </Select>
        {!key && proposed && (
          <Button variant="primary" className="max-w-44" onClick={() => setKey(proposed)}>
            <span className="truncate">Use {proposed}</span>
          </Button>
        )}
      </div>
      {!key && (
        <p className="text-muted text-xs">
          {!proposed && "No column is filled and different in every row. "}
          {WITHOUT_A_KEY}
        </p>
      )}
    </Section>
  );
}

/** What concerns a folder as a whole. */
export function FolderFindings({
  report,
  lostTables,
  config,
  onConfigure,
}: TabProps & { report: ReadReport; lostTables: readonly string[] }): ReactNode {
  const [skipped, more] = useFirst(report.skipped, 5);
  const series = (config.series ?? []) as Pick<ProposedSeries, "name" | "pattern">[];
  const modes = Object.entries(seriesMode.meta()?.labels as Record<string, string>);
  return (
    <>
      {lostTables.length > 0 && <Notice tone="warn">No longer in the folder: {quotedList(lostTables)}.</Notice>}
      {report.proposedSeries.map(({ name, pattern, files }) => (
        <Notice key={pattern} tone="warn" className="flex flex-col gap-1.5 pb-2.5">
          <p>
            {count(files.length, "file")} like <b>{pattern}</b> differ only in their dates. To read them as one source,
            say what they are:
          </p>
          {modes.map(([mode, label]) => (
            <Button
              key={mode}
              className={CHOICE}
              onClick={() =>
                onConfigure({
                  series: [...series.filter((other) => other.pattern !== pattern), { name, pattern, mode }],
                })
              }
            >
              {label}
            </Button>
          ))}
        </Notice>
      ))}
      {skipped.length > 0 && (
        <Section title="Skipped files">
          {skipped.map(({ file, reason }) => (
            <p key={file} className="wrap-anywhere text-xs">
              <b className="font-medium">{file}</b> <span className="text-muted">{reason}</span>
            </p>
          ))}
          {more}
        </Section>
      )}
    </>
  );
}
