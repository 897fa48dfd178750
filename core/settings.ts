import { z } from "zod";

/** How a form shows a setting, beyond what its type implies. */
export type Widget =
  | { readonly kind: "column"; readonly port: string }
  | { readonly kind: "table"; readonly port: string }
  | { readonly kind: "source"; readonly port: string }
  | { readonly kind: "path"; readonly pick: "file" | "folder" | "destination" }
  | { readonly kind: "sql"; readonly form: "query" | "expression" }
  | { readonly kind: "connection" }
  | { readonly kind: "priorities" }
  | { readonly kind: "varied" }
  | { readonly kind: "picked" }
  | { readonly kind: "text-area" };

declare module "zod" {
  interface GlobalMeta {
    widget?: Widget;
    /** Folded away under "More settings". */
    advanced?: boolean;
    /** What the form shows for each value of an enum. */
    labels?: Record<string, string>;
  }
}

/** The name of a column of an input. It gets a picker, and is checked before the node runs. A source names its own output. */
export function columnOf(port: string): z.ZodString {
  return withWidget({ kind: "column", port });
}

export function withWidget(widget: Widget): z.ZodString {
  return z.string().min(1).meta({ widget });
}

/** The `questions` setting. The engine enforces it, over any number of rounds. */
export function questionBudget(byDefault: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(0).max(1000).default(byDefault).meta({
    title: "Questions",
    description: "The most that this node asks about one input, over any number of rounds.",
  });
}
