import { defined } from "@/core/edits/level";
import type { FileSettings } from "@/nodes/read/read-folder/spec";
import type { TableReading } from "@/nodes/read/report";
import type { ColumnSetting, ReadOptions } from "@/nodes/read/settings";
import type { TabProps } from "../view";

export type Overrides = Partial<ReadOptions>;

/** The settings that bear on one table. `read-file` holds them at its top, and `read-folder` by file and by table. */
export interface ImportSettings {
  readonly overrides: Overrides;
  readonly key: string | undefined;
  /** An undefined value hands the setting back to detection. */
  override(changes: Overrides): void;
  setKey(column: string | undefined): void;
}

export type SettingsOf = (props: Pick<TabProps, "config" | "onConfigure">, reading: TableReading) => ImportSettings;

export function settingsOfFile({ config, onConfigure }: Parameters<SettingsOf>[0]): ImportSettings {
  return {
    overrides: config,
    key: config.key as string | undefined,
    override: onConfigure,
    setKey: (key) => onConfigure({ key }),
  };
}

export function settingsInFolder(...[{ config, onConfigure }, reading]: Parameters<SettingsOf>): ImportSettings {
  const {
    files = [],
    keys = {},
    series = [],
  } = config as {
    files?: FileSettings[];
    keys?: Record<string, string>;
    series?: { name: string; pattern: string }[];
  };
  const place = {
    file: series.find(({ name }) => name === reading.table)?.pattern ?? reading.file,
    sheet: reading.sheets.length > 1 ? reading.detected.sheet : undefined,
  };
  const entry = files.findLast(({ file, sheet }) => file === place.file && sheet === place.sheet);
  const { file: _file, sheet: _sheet, ...overrides } = entry ?? {};
  return {
    overrides,
    key: new Map(Object.entries(keys)).get(reading.table),
    override(changes) {
      const next = defined({ ...overrides, ...changes });
      const own = Object.keys(next).length > 0 ? [defined({ ...place, ...next })] : [];
      onConfigure({ files: [...files.filter((other) => other !== entry), ...own] });
    },
    setKey: (key) => onConfigure({ keys: defined({ ...keys, [reading.table]: key }) }),
  };
}

/** Merges a change into one column's setting. A setting that is left with nothing but its name is dropped. */
export function setColumn({ overrides: { columns = [] }, override }: ImportSettings, change: ColumnSetting): void {
  const merged = defined({ ...columns.find(({ name }) => name === change.name), ...change });
  const next = [
    ...columns.filter(({ name }) => name !== change.name),
    ...(Object.keys(merged).length > 1 ? [merged] : []),
  ];
  override({ columns: next.length > 0 ? next : undefined });
}
