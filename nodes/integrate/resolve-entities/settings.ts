import { z } from "zod";
import { columnOf, questionBudget, withWidget } from "@/core/settings";

export const ROLES = {
  "given-name": "Given name",
  "family-name": "Family name",
  "person-name": "Full name of a person",
  name: "Name of a thing",
  address: "Address",
  place: "Place",
  postcode: "Postcode",
  date: "Date",
  phone: "Phone",
  email: "Email",
  code: "Code",
  title: "Title",
  "long-text": "Long text",
  number: "Number",
  category: "Category",
} as const;

export const COMPARISONS = {
  spelling: "By spelling",
  words: "Word by word",
  passage: "By shared vocabulary",
  code: "As a code",
  date: "As a date",
  email: "As an email address",
  number: "As a quantity",
  exact: "Same or different",
} as const;

export const KEY_PARTS = {
  whole: "The whole value",
  start: "Its first three characters",
  "first-word": "Its first word",
  "last-word": "Its last word",
} as const;

export const MATCHERS = {
  probabilistic: "Probabilistic model",
  text: "Text learner",
  rules: "My rules alone",
} as const;

const AGREEMENTS = {
  same: "The same",
  close: "Close or the same",
  similar: "At least similar",
  different: "Different",
} as const;

export type Role = keyof typeof ROLES;
export type Comparison = keyof typeof COMPARISONS;
export type KeyPart = keyof typeof KEY_PARTS;
export type MatcherName = keyof typeof MATCHERS;

function choice<Value extends string>(labels: Record<Value, string>): z.ZodEnum<{ [V in Value]: V }> {
  return z.enum(Object.keys(labels) as Value[]).meta({ labels });
}

const column = columnOf("records").meta({ title: "Column" });

const columnChoice = z.strictObject({
  column,
  role: choice({ auto: "Work it out", ...ROLES, ignore: "Do not compare" })
    .default("auto")
    .meta({ title: "Holds", description: "What the column is, which decides how its cells are read." }),
  comparison: choice({ auto: "To suit what it holds", ...COMPARISONS })
    .default("auto")
    .meta({ title: "Compare", description: "How two of its values are compared." }),
});

const blockingRule = z.strictObject({
  keys: z
    .array(z.strictObject({ column, part: choice(KEY_PARTS).default("whole").meta({ title: "Part" }) }))
    .min(1)
    .meta({ title: "Equal in", description: "Two records are compared if they are equal in all of these." }),
});

const matchRule = z.strictObject({
  when: z
    .array(z.strictObject({ column, is: choice(AGREEMENTS).default("same").meta({ title: "Is" }) }))
    .min(1)
    .meta({ title: "When", description: "All of these must hold. None holds for a missing value." }),
  verdict: choice({ match: "They match", apart: "They do not match" }).default("match").meta({ title: "Then" }),
});

export const resolveSettings = z.strictObject({
  questions: questionBudget(20),
  duplicateFree: z
    .array(withWidget({ kind: "source", port: "records" }))
    .default([])
    .meta({
      title: "Sources without duplicates",
      description: "Each of these gives at most one record to an entity.",
    }),
  sharedKey: z.boolean().default(false).meta({
    title: "The sources share their key",
    description: "Records with the same value in the key column match. Otherwise that column is never compared.",
  }),
  columns: z.array(columnChoice).default([]).meta({
    title: "Columns",
    description: "Overrides what the node works out about a column.",
  }),
  matcher: choice({ auto: "Choose from the data", ...MATCHERS })
    .default("auto")
    .meta({ title: "Matcher", description: "What weighs the evidence for a pair of records." }),
  rules: z.array(matchRule).default([]).meta({
    title: "Rules",
    description: "The first rule that holds for a pair overrules the matcher.",
  }),
  threshold: z.number().min(0.01).max(0.99).default(0.5).meta({
    title: "Threshold",
    description:
      "The probability above which records are merged. Raise it for fewer wrong merges and more missed ones.",
    advanced: true,
  }),
  blocking: z.array(blockingRule).default([]).meta({
    title: "Blocking rules",
    description: "Which records are compared. With none, the rules are chosen from the data.",
    advanced: true,
  }),
  textSearch: choice({ auto: "Where it helps", always: "Always", never: "Never" }).default("auto").meta({
    title: "Search for similar text",
    description: "Also compares each record with those whose text is most like its own.",
    advanced: true,
  }),
  listCompared: choice({ auto: "If there are at most a million", always: "Always", never: "Never" })
    .default("auto")
    .meta({
      title: "List the compared pairs",
      description: "Whether the output `compared` is filled. It tells an evaluation which pairs were lost in blocking.",
      advanced: true,
    }),
});

export type Settings = z.output<typeof resolveSettings>;
export type MatchRule = z.output<typeof matchRule>;

export function columnsInRules({ rules, blocking }: Settings): string[] {
  return [...rules.flatMap(({ when }) => when), ...blocking.flatMap(({ keys }) => keys)].map(({ column }) => column);
}

/** The columns that the settings speak of. */
export function namedColumns(settings: Settings): string[] {
  return [...columnsInRules(settings), ...settings.columns.map(({ column }) => column)];
}
