import type { ReactNode } from "react";
import { likeliestColumn, remapColumn } from "@/core/edits/remap";
import { describeProblem, type Problem } from "@/core/problem";
import { catalog } from "@/nodes/specs";
import { AddMenu } from "../forms/add-menu";
import { Button } from "../ui/button";
import { useSession } from "./session";

const MOST_LISTED = 50;

/** Problems, each with the way to its node and, for a lost column, a remap. `within` is the node that is in view. */
export function ProblemList({ problems, within }: { problems: readonly Problem[]; within?: string }): ReactNode {
  const { editor } = useSession();
  // One remap mends every place where a node names the column, so it is offered once.
  const distinct = new Map(
    problems.map((each) => [each.missingColumn ? `${each.node} ${each.message}` : describeProblem(each), each]),
  );
  if (distinct.size === 0) return null;
  return (
    <ul aria-label="Problems" className="flex flex-col gap-1.5">
      {[...distinct].slice(0, MOST_LISTED).map(([key, problem]) => (
        <li key={key} className="wrap-anywhere rounded-md bg-bad-soft px-2.5 py-1.5 text-bad">
          {problem.node !== within && (
            <button
              type="button"
              className="mr-1.5 text-left font-semibold underline"
              onClick={() => editor.reveal(problem.node ?? "")}
            >
              {problem.node}
            </button>
          )}
          {!problem.missingColumn && problem.setting?.length ? `${problem.setting[0]}: ` : ""}
          {problem.message}
          <Remap problem={problem} />
        </li>
      ))}
    </ul>
  );
}

function Remap({ problem }: { problem: Problem }): ReactNode {
  const { editor } = useSession();
  if (!problem.missingColumn) return null;
  const { name, available } = problem.missingColumn;
  const likeliest = likeliestColumn(name, available);
  const remap = (column: string): boolean =>
    editor.change((pipeline) => remapColumn(pipeline, catalog, problem, column));
  return (
    <div className="mt-1.5 mb-0.5 flex gap-1.5 text-ink">
      {likeliest && (
        <Button className="max-w-3/5" onClick={() => remap(likeliest)}>
          <span className="truncate">Use "{likeliest}"</span>
        </Button>
      )}
      <AddMenu
        label={likeliest ? "Another" : "Use another column"}
        options={available.map((text) => ({ text }))}
        onPick={({ text }) => remap(text)}
      />
    </div>
  );
}
