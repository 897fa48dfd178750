import { clsx } from "clsx";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { AskedCell, rowQuestion } from "@/nodes/clean/repair/questions";
import { Marked, Missing } from "../evidence/marked";
import { KeyButton } from "../inbox/key-button";
import { Button } from "../ui/button";
import { Input } from "../ui/input";
import { Listing } from "../ui/listing";
import { numberKey } from "./choices";
import type { PropsFor } from "./screen";
import { Sheet } from "./sheet";

type Text = string | null;

/** One row to correct, a line for each cell. The repairs that the node is sure of are filled in already. */
export function RowScreen({ subject, detail, suggestion, answer, onAnswer }: PropsFor<typeof rowQuestion>): ReactNode {
  const originals = new Map(Object.entries(subject.cells));
  const cells = detail?.cells ?? [...originals.keys()].map((column) => ({ column, doubted: false, proposal: null }));
  const [values, setValues] = useState(() => {
    const given = Object.entries((answer ?? suggestion)?.values ?? {});
    return new Map([
      ...originals,
      ...given.map(([column, value]) => [column, value === null ? null : String(value)] as const),
    ]);
  });
  const form = useRef<HTMLFormElement>(null);
  const inputs = (): HTMLInputElement[] => [...(form.current?.querySelectorAll("input") ?? [])];
  const offers = cells.filter(({ proposal }) => proposal && !proposal.sure);

  function move(event: KeyboardEvent<HTMLInputElement>): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Escape") event.currentTarget.blur();
    if (!step) return;
    event.preventDefault();
    edit(inputs().indexOf(event.currentTarget) + step);
  }
  function edit(place: number): void {
    inputs()[place]?.focus();
    inputs()[place]?.select();
  }
  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer({ values: Object.fromEntries(cells.map(({ column }) => [column, values.get(column) ?? null])) });
      }}
    >
      <Sheet
        prompt="What should this row say?"
        lead={`Row ${subject.records[0]?.key} of ${subject.records[0]?.source}. Correct all that is wrong: Sluice learns from what you change, and from what you leave.`}
        choices={
          <>
            <KeyButton
              keys="E"
              title="The up and down arrows move between cells, and Escape leaves them."
              onClick={() =>
                edit(
                  Math.max(
                    0,
                    cells.findIndex(({ doubted }) => doubted),
                  ),
                )
              }
            >
              Edit
            </KeyButton>
            <KeyButton keys="Enter" type="submit" variant="primary">
              Save the row
            </KeyButton>
          </>
        }
      >
        <Listing label="Cells" columns={{ Column: "w-1/6", "In the table": "w-1/4", "Right value": "w-1/4", Note: "" }}>
          {cells.map((cell) => {
            const { column, doubted } = cell;
            const [original = null, value = null] = [originals.get(column), values.get(column)];
            const set = (text: Text): void => setValues(new Map(values).set(column, text));
            return (
              <tr key={column} className="*:py-1!">
                <td className={clsx("wrap-anywhere", doubted ? "font-medium" : "text-muted")}>{column}</td>
                <td className="wrap-anywhere">
                  {original === null ? <Missing /> : <Marked text={original} against={value} />}
                </td>
                <td>
                  <Input
                    aria-label={column}
                    placeholder="empty"
                    autoComplete="off"
                    spellCheck={false}
                    className={clsx(
                      "w-full placeholder:italic",
                      value !== original && "border-accent! bg-accent-soft!",
                    )}
                    value={value ?? ""}
                    onChange={({ target }) => set(target.value || null)}
                    onKeyDown={move}
                  />
                </td>
                <td className="wrap-anywhere text-muted text-xs">
                  <Note
                    cell={cell}
                    value={value}
                    shortcut={offers.includes(cell) ? numberKey(offers.indexOf(cell)) : undefined}
                    onUse={set}
                  />
                </td>
              </tr>
            );
          })}
        </Listing>
      </Sheet>
    </form>
  );
}

interface NoteProps {
  cell: AskedCell;
  value: Text;
  shortcut?: string;
  onUse(value: Text): void;
}

function Note({ cell: { proposal, doubted }, value, shortcut, onUse }: NoteProps): ReactNode {
  if (!proposal) return doubted && <span className="text-warn">Please check this one.</span>;
  if (proposal.value === value) return proposal.reason;
  const label = <span className="truncate">{proposal.value === null ? "Empty it" : `Use "${proposal.value}"`}</span>;
  const props = { title: proposal.reason, className: "max-w-full text-ink", onClick: () => onUse(proposal.value) };
  return shortcut ? (
    <KeyButton keys={shortcut} {...props}>
      {label}
    </KeyButton>
  ) : (
    <Button {...props}>{label}</Button>
  );
}
