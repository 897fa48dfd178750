import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useContext, useState } from "react";
import { type Column, isOrigin } from "@/core/table";
import { type Filter, isMeasured, type TableView, TESTS, type Test, takesValue } from "@/core/table-view";
import { count } from "@/core/words";
import type { ColumnProfile } from "@/server/results/profile";
import { Histogram } from "../charts/histogram";
import { formatType } from "../format";
import { Button } from "../ui/button";
import { Input, Select } from "../ui/input";
import { Meter } from "../ui/meter";
import { CellValue } from "./cell-value";
import { ColumnActions } from "./column-actions";

interface ColumnMenuProps {
  column: Column;
  profile?: ColumnProfile;
  view: TableView;
  onView(view: TableView): void;
}

/** Sorts and filters by one column. Its bars and its commonest values are filters too. */
export function ColumnMenu({ column: { name, type }, profile, view, onView }: ColumnMenuProps): ReactNode {
  const [test, setTest] = useState<Test>(isMeasured(type) ? "at-least" : "contains");
  const [value, setValue] = useState("");
  const actions = useContext(ColumnActions);

  function filterBy(added: Filter[]): void {
    const replaced = (old: Filter): boolean =>
      old.column === name && old.test !== "is-not" && added.some((filter) => filter.test === old.test);
    onView({ ...view, filters: [...view.filters.filter((old) => !replaced(old)), ...added] });
  }
  const sortBy = (descending: boolean): void => onView({ ...view, sort: { column: name, descending } });

  return (
    <div className="flex flex-col gap-2.5">
      <div className="flex items-baseline justify-between gap-2">
        <span className="wrap-anywhere font-semibold">{name}</span>
        <span className="max-w-32 shrink-0 truncate text-muted text-xs">{formatType(type)}</span>
      </div>
      <form
        className="flex gap-1.5"
        onSubmit={(event) => {
          event.preventDefault();
          filterBy([{ column: name, test, value: takesValue(test) ? value : "" }]);
        }}
      >
        <Select
          aria-label="Test"
          className="shrink-0"
          value={test}
          onChange={(event) => setTest(event.target.value as Test)}
        >
          {Object.entries(TESTS).map(([key, words]) => (
            <option key={key} value={key}>
              {words}
            </option>
          ))}
        </Select>
        <Input
          autoFocus
          aria-label="Value"
          className="flex-1"
          disabled={!takesValue(test)}
          value={value}
          onChange={(event) => setValue(event.target.value)}
        />
        <Button type="submit" variant="primary">
          Filter
        </Button>
      </form>
      <div className="grid grid-cols-2 gap-1.5">
        <Button icon={ArrowUp} onClick={() => sortBy(false)}>
          Sort ascending
        </Button>
        <Button icon={ArrowDown} onClick={() => sortBy(true)}>
          Sort descending
        </Button>
      </div>
      {!isOrigin(name) &&
        actions.map(({ label, icon, onPick }) => (
          <Button key={label} icon={icon} onClick={() => onPick(name)}>
            {label}
          </Button>
        ))}
      {profile ? <Values profile={profile} onPick={filterBy} /> : <p className="text-muted">Counting values…</p>}
    </div>
  );
}

function Values({ profile, onPick }: { profile: ColumnProfile; onPick(filters: Filter[]): void }): ReactNode {
  const { column, bins, nulls, commonest, distinct } = profile;
  const values = [
    ...(nulls > 0 ? [{ value: null, rows: nulls }] : []),
    ...commonest.slice(0, bins.length > 0 ? 5 : 12),
  ];
  return (
    <div className="flex flex-col gap-1 border-t pt-2">
      {bins.length > 0 && (
        <>
          <Histogram profile={profile} className="h-14 border-b" onPick={onPick} />
          <div className="mb-1 flex justify-between gap-3 text-muted text-xs tabular-nums">
            <span className="truncate">{bins[0]?.least}</span>
            <span className="truncate">{bins.at(-1)?.greatest}</span>
          </div>
        </>
      )}
      <p className="text-muted text-xs">{count(distinct, "distinct value")} in the whole table</p>
      <div className="-mx-1">
        {values.map(({ value, rows }) => (
          <button
            key={JSON.stringify(value)}
            type="button"
            className="flex h-6 w-full items-center gap-2 rounded px-1 text-left hover:bg-raised"
            onClick={() => onPick([{ column, test: value === null ? "null" : "is", value: value ?? "" }])}
          >
            <span className="flex-1 truncate">
              <CellValue value={value} />
            </span>
            <span className="text-muted text-xs tabular-nums">{rows.toLocaleString("en-US")}</span>
            <Meter label="Share of rows" share={rows / profile.rows} className="w-14" />
          </button>
        ))}
      </div>
    </div>
  );
}
