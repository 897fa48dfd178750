import { clsx } from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import {
  type Comparison,
  type Criterion,
  comparisonInWords,
  criterionName,
  type Priorities,
  weighPriorities,
} from "@/nodes/wrangle/quality/settings";
import { formatPercent } from "../format";
import { Button, IconButton } from "../ui/button";
import { Meter } from "../ui/meter";
import { Notice } from "../ui/notice";
import { AddMenu } from "./add-menu";
import type { Nesting } from "./field";
import type { FieldProps } from "./form-context";
import { Group } from "./frames";
import { type Fields, isFields } from "./values";

/** With more criteria than this, only neighbours in the list are offered unasked. That is enough to weigh them all. */
const FEW_CRITERIA = 4;

type Pair = readonly [string, string];

/** Criteria, a slider for each pair of them, and the weights that follow. */
export function PrioritiesField(props: FieldProps<Fields> & Nesting): ReactNode {
  const { schema, path, value = {}, onChange, Field } = props;
  const listed = (items: unknown): unknown[] => (Array.isArray(items) ? items.filter(isFields) : []);
  const criteria = listed(value.criteria) as Criterion[];
  const comparisons = listed(value.comparisons) as Comparison[];
  const names = namesOf(criteria);
  const change: (next: Priorities, typedIn?: FieldProps["path"]) => void = (next, typedIn) =>
    onChange(next.criteria.length > 0 ? next : undefined, typedIn);

  function compare(pair: Pair, comparison?: Comparison): void {
    const others = comparisons.filter((each) => !isOf(each, pair));
    change({ criteria, comparisons: comparison ? [...others, comparison] : others }, [...path, ...pair]);
  }
  const { weights, conflict } = weighPriorities({ criteria, comparisons });
  const pairs = names.flatMap((a, i) => names.slice(i + 1).flatMap((b): Pair[] => (a === b ? [] : [[a, b]])));
  const isShown = (pair: Pair): boolean =>
    names.length <= FEW_CRITERIA ||
    names.indexOf(pair[1]) === names.indexOf(pair[0]) + 1 ||
    comparisons.some((each) => isOf(each, pair));
  const hidden = pairs.filter((pair) => !isShown(pair));
  const strays = comparisons.filter((each) => !pairs.some((pair) => isOf(each, pair)));

  return (
    <Group field={props}>
      <div className="flex flex-col gap-3 border-l-2 pl-2.5">
        <Field
          schema={schema.properties?.criteria ?? {}}
          label="Criteria"
          path={[...path, "criteria"]}
          required={false}
          value={criteria}
          onChange={(next, typedIn) => {
            const edited = listed(next) as Criterion[];
            change({ criteria: edited, comparisons: following(comparisons, names, namesOf(edited)) }, typedIn);
          }}
        />
        {strays.map(({ more, less }) => (
          <Notice key={`${more} ${less}`} tone="bad" className="flex items-center gap-2 text-xs">
            <span className="flex-1">
              "{more}" and "{less}" are not two of the criteria.
            </span>
            <Button onClick={() => compare([more, less])}>Remove</Button>
          </Notice>
        ))}
        {pairs.length > 0 && (
          <>
            <fieldset className="flex min-w-0 flex-col gap-2">
              <legend className="mb-1 font-medium">Which matters more?</legend>
              {pairs.filter(isShown).map((pair) => (
                <Scale
                  key={JSON.stringify(pair)}
                  pair={pair}
                  made={comparisons.find((each) => isOf(each, pair))}
                  conflicts={conflict !== null && isOf(conflict.comparison, pair)}
                  onCompare={(comparison) => compare(pair, comparison)}
                />
              ))}
              {hidden.length > 0 && (
                <AddMenu
                  label="Compare another pair"
                  text="Compare…"
                  options={hidden.map((pair) => ({ text: pair.join(" and "), pair }))}
                  onPick={({ pair }) => compare(pair, { more: pair[0], less: pair[1], times: 1 })}
                />
              )}
            </fieldset>
            <div role="status" className="empty:hidden">
              {conflict && (
                <Notice tone="warn" className="flex flex-col items-start gap-1.5 text-xs">
                  {conflict.message}
                  <Button
                    className="text-ink"
                    onClick={() => compare([conflict.comparison.more, conflict.comparison.less], conflict.implied)}
                  >
                    Go with the others
                  </Button>
                </Notice>
              )}
            </div>
            <ul aria-label="Weights" className="flex flex-col gap-1">
              {names.map((name, index) => (
                <li
                  key={`${name} ${names.indexOf(name) === index || index}`}
                  className="flex items-center gap-2 text-xs"
                >
                  <span className="flex-1 truncate">{name}</span>
                  <Meter label="Weight" share={weights[index] ?? 0} className="w-16" />
                  <span className="w-8 text-right tabular-nums">{formatPercent(weights[index] ?? 0)}</span>
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
    </Group>
  );
}

function namesOf(criteria: readonly Criterion[]): string[] {
  // One that is still being filled in may have no name.
  return criteria.map((criterion) => criterionName(criterion) ?? "");
}

function isOf({ more, less }: Comparison, [a, b]: Pair): boolean {
  return (more === a && less === b) || (more === b && less === a);
}

/** Comparisons follow a criterion that is edited, and go with one that is removed. */
function following(
  comparisons: readonly Comparison[],
  before: readonly string[],
  after: readonly string[],
): Comparison[] {
  const now = (name: string): string | undefined => {
    if (after.includes(name)) return name;
    const edited = before.length === after.length ? after[before.indexOf(name)] : undefined;
    return edited !== undefined && before.includes(edited) ? undefined : edited;
  };
  return comparisons.flatMap((comparison) => {
    const [more, less] = [now(comparison.more), now(comparison.less)];
    return more === undefined || less === undefined ? [] : { ...comparison, more, less };
  });
}

interface ScaleProps {
  pair: Pair;
  made: Comparison | undefined;
  conflicts: boolean;
  onCompare(comparison?: Comparison): void;
}

/** Saaty's scale from 9 to 1 to 9. The handle is pulled towards the criterion that matters more. */
function Scale({ pair: [left, right], made, conflicts, onCompare }: ScaleProps): ReactNode {
  const position = made ? (made.more === left ? -1 : 1) * (made.times - 1) : 0;
  const leaning = (name: string): string =>
    clsx("min-w-0 flex-1 text-xs", made && made.times > 1 && made.more === name ? "font-semibold" : "text-muted");
  return (
    <div className={clsx("wrap-anywhere rounded-md border bg-canvas px-2 py-1", conflicts && "border-warn")}>
      <div className="flex gap-2">
        <span className={leaning(left)}>{left}</span>
        <span className={clsx(leaning(right), "text-right")}>{right}</span>
      </div>
      <div className="flex items-center gap-1">
        <input
          type="range"
          min={-8}
          max={8}
          aria-label={`${left} against ${right}`}
          aria-valuetext={made ? comparisonInWords(made) : "Not compared"}
          className={clsx(
            "h-1.5 min-w-0 flex-1 appearance-none rounded-full bg-line-strong accent-accent",
            !made && "opacity-50",
          )}
          value={position}
          onChange={({ target: { valueAsNumber: to } }) =>
            onCompare({ more: to > 0 ? right : left, less: to > 0 ? left : right, times: Math.abs(to) + 1 })
          }
        />
        <span className="w-6 text-right text-xs tabular-nums">{made ? `${made.times}×` : "–"}</span>
        <IconButton
          label={`Do not compare ${left} with ${right}`}
          icon={X}
          disabled={!made}
          onClick={() => onCompare()}
        />
      </div>
    </div>
  );
}
