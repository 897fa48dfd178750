import { z } from "zod";
import { valueType } from "../quality/settings";

export const targetColumns = z
  .array(
    z
      .strictObject({ name: z.string().trim().min(1).meta({ title: "Name" }), type: valueType.default("text") })
      .meta({ title: "Column" }),
  )
  .meta({ title: "Target columns" });
