import { PostgreSQL, sql } from "@codemirror/lang-sql";
import CodeMirror, { EditorView, keymap, Prec, tooltips } from "@uiw/react-codemirror";
import { clsx } from "clsx";
import { useTheme } from "next-themes";
import { type ReactNode, useContext, useMemo } from "react";
import { columnNames } from "@/core/table";
import { useSession } from "../editor/session";
import { type ControlProps, FormContext } from "./form-context";

const SETUP = { lineNumbers: false, foldGutter: false, highlightActiveLine: false, searchKeymap: false };

const LOOK = Prec.highest(
  EditorView.theme({
    "&.cm-editor": { backgroundColor: "var(--color-surface)", fontSize: "12px", outline: "none" },
    ".cm-placeholder": { color: "var(--color-muted)" },
  }),
);

/** SQL, with the tables and columns that reach the node as completions. DuckDB's dialect is closest to PostgreSQL's. */
export function SqlEditor({
  form,
  path,
  value = "",
  onChange,
  aria,
}: ControlProps<string> & { form: "query" | "expression" }): ReactNode {
  const { runner } = useSession();
  const tables = useContext(FormContext).tables();
  // As text, so that the editor is set up anew only when they really change.
  const known = JSON.stringify(tables.map((table) => [table.name, columnNames(table)]));
  const { id, "aria-label": label, "aria-describedby": remarks } = aria;
  const extensions = useMemo(() => {
    const schema: Record<string, string[]> = Object.fromEntries(JSON.parse(known));
    // Columns complete without their table's name, as those of a default table do.
    const bare = {
      schema: { ...(form === "query" ? schema : {}), " ": [...new Set(Object.values(schema).flat())] },
      defaultTable: " ",
    };
    const run = (): boolean => Boolean(runner.runAll());
    return [
      sql({ dialect: PostgreSQL, ...bare }),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      EditorView.contentAttributes.of({ id, "aria-label": label, "aria-describedby": remarks, tabindex: "0" }),
      EditorView.lineWrapping,
      tooltips({ position: "fixed" }),
      LOOK,
    ];
  }, [known, form, id, label, remarks, runner]);
  const names = [...new Set(tables.map(({ name }) => name))];
  return (
    <>
      <CodeMirror
        value={value}
        onChange={(text) => onChange(text || undefined, path)}
        extensions={extensions}
        basicSetup={SETUP}
        indentWithTab={false}
        theme={useTheme().resolvedTheme === "dark" ? "dark" : "light"}
        minHeight={form === "query" ? "10rem" : undefined}
        maxHeight="28rem"
        placeholder={form === "query" ? `select * from ${names[0] ?? "…"}` : undefined}
        className={clsx(
          "overflow-hidden rounded-md border outline-accent -outline-offset-1 focus-within:outline-2",
          aria["aria-invalid"] ? "border-bad" : "border-line-strong",
        )}
      />
      {form === "query" && names.length > 0 && (
        <p className="wrap-anywhere line-clamp-3 text-muted text-xs">
          Tables: <code>{names.join(", ")}</code>
        </p>
      )}
    </>
  );
}
