import { z } from "zod";
import { defineNode } from "@/core/node";
import { HIT_PORTS, hitColumns, hitSettings } from "../hits/settings";
import { GLOSSARY_PORT } from "../profile/spec";
import { SEARCH_SIDES, searchOptions } from "./settings";

export const searchNode = defineNode({
  type: "search",
  title: "Search",
  family: "discover",
  summary: "Finds the tables whose names, columns or values match some keywords, and says why.",
  details:
    "It allows for typos, word forms, abbreviations and common synonyms. Tables are ranked by their names and by their values apart, as well as overall. Coverage is the share of the keywords that a table matches. See [The catalogue](catalogue.md).",
  version: 1,
  inputs: {
    tables: { kind: "tables", description: "The tables to search." },
    glossary: GLOSSARY_PORT,
  },
  outputs: HIT_PORTS,
  settings: z.strictObject({
    query: z
      .string()
      .max(500)
      .regex(/[\p{L}\p{N}]/u, "Give at least one word")
      .meta({ title: "Keywords", description: "Such as `room department`." }),
    ...hitSettings,
    ...searchOptions.shape,
  }),
  columns: () => ({ outputs: { hits: hitColumns(SEARCH_SIDES) } }),
});
