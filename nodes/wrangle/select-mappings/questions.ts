import { z } from "zod";
import { defineQuestion } from "@/core/question";

const verdict = z.strictObject({ right: z.boolean() });

/** "Is this row right?" It is about the values, and not the record, so it holds for every mapping that gives them. */
export const rowMark = defineQuestion({
  kind: "row-mark",
  title: "Rows marked",
  subject: z.object({
    cells: z
      .array(z.object({ column: z.string(), value: z.string().nullable() }))
      .min(1)
      .overwrite((cells) => cells.toSorted((a, b) => (a.column < b.column ? -1 : 1))),
  }),
  detail: z.null(),
  answer: verdict,
});

/** "Is this value right for this column?" */
export const valueMark = defineQuestion({
  kind: "value-mark",
  title: "Values marked",
  subject: z.object({ column: z.string(), value: z.string() }),
  detail: z.null(),
  answer: verdict,
});
