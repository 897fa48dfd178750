import { ChevronRight } from "lucide-react";
import { type ReactNode, useContext, useState } from "react";
import { Button } from "../ui/button";
import { type FieldProps, FormContext } from "./form-context";

// What stands around the controls of a form.

/** What is wrong with exactly this setting. */
export function useProblem({ path }: Pick<FieldProps, "path">): string | undefined {
  return useContext(FormContext).problems.find(({ setting }) => setting?.join("\0") === path.join("\0"))?.message;
}

/** Below a control: its problem, and its description, in which `code` stands between backticks. */
export function Remarks({
  id,
  problem,
  description,
}: {
  id?: string;
  problem?: string;
  description?: string;
}): ReactNode {
  return (
    <div id={id} className="wrap-anywhere text-xs empty:hidden">
      {problem && <p className="text-bad">{problem}</p>}
      {description && (
        <p className="text-muted">
          {[...description.matchAll(/`([^`]*)`|[^`]+/g)].map(({ 0: text, 1: code, index }) =>
            code ? <code key={index}>{code}</code> : text,
          )}
        </p>
      )}
    </div>
  );
}

/** Several controls under one title. A `bare` group is an item of a list, which has no title to show. */
export function Group({
  field,
  bare,
  children,
}: {
  field: Pick<FieldProps, "schema" | "label" | "path">;
  bare?: boolean;
  children: ReactNode;
}): ReactNode {
  const problem = useProblem(field);
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className={bare ? "sr-only" : "mb-1 font-medium"}>{field.label}</legend>
      {children}
      <Remarks problem={problem} description={bare ? undefined : field.schema.description} />
    </fieldset>
  );
}

/** The rare settings. They start unfolded if any has been changed. */
export function Folded({ changed, children }: { changed: number; children: ReactNode }): ReactNode {
  const [startsOpen] = useState(changed > 0);
  return (
    <details open={startsOpen} className="[&[open]>summary>svg]:rotate-90">
      <summary className="flex list-none items-center gap-1 text-muted hover:text-ink">
        <ChevronRight size={14} aria-hidden />
        More settings{changed > 0 && ` (${changed} changed)`}
      </summary>
      <div className="mt-3 flex flex-col gap-3">{children}</div>
    </details>
  );
}

/** A setting that a pipeline file gave, and that the node does not have. */
export function Stray({ name, onRemove }: { name: string; onRemove(): void }): ReactNode {
  return (
    <div className="wrap-anywhere flex items-center gap-2 rounded-md bg-bad-soft px-2.5 py-1.5">
      <span className="flex-1 text-bad">There is no setting "{name}".</span>
      <Button onClick={onRemove}>Remove it</Button>
    </div>
  );
}
