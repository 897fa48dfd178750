import type { ColumnFigures } from "@/core/column-figures";
import { kindOf } from "@/core/column-kind";
import { wordsOf } from "@/nodes/integrate/match-schemas/names";
import type { Meaning } from "./report";

interface Clues {
  readonly type: string;
  readonly figures: ColumnFigures;
  /** Some distinct values, trimmed and not blank. */
  readonly values: readonly string[];
}

interface Rule {
  readonly meaning: Meaning;
  /** What most values look like. */
  readonly form: { test(value: string): boolean };
  /** Where the form alone proves little: a word that the column's name must have. */
  readonly name?: RegExp;
}

const MOST = 0.8;
const NUMBER = /^-?\d+(\.\d+)?$/;
const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const COUNTRIES = new Set(
  ["USA", "UK", ...LETTERS.flatMap((a) => LETTERS.flatMap((b) => regions.of(a + b) ?? []))].map((name) =>
    name.toLowerCase(),
  ),
);

function within(limit: number): Rule["form"] {
  return { test: (value) => NUMBER.test(value) && Math.abs(Number(value)) <= limit };
}

/** The first rule that fits gives the meaning. */
const RULES: readonly Rule[] = [
  { meaning: "flag", form: /^(yes|no|true|false|y|n)$/i },
  { meaning: "email", form: /^[^\s@]+@[^\s@.]+\.[^\s@]+$/ },
  { meaning: "url", form: /^(https?:\/\/|www\.)\S+$/i },
  { meaning: "uuid", form: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i },
  {
    meaning: "ip-address",
    form: /^((25[0-5]|2[0-4]\d|1?\d?\d)(\.(?!$)|$)){4}$|^(?=.*[a-f])([\da-f]{0,4}:){6,7}[\da-f]{1,4}$/i,
  },
  {
    meaning: "date",
    form: /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d\d?[ -]\p{L}{3,9}[ -]\d{4}|\p{L}{3,9}\.? \d\d?, \d{4})([T ]\d\d?:.*)?$/u,
  },
  { meaning: "time", form: /^\d\d?:[0-5]\d(:[0-5]\d)?( ?[ap]m)?$/i },
  {
    meaning: "postcode",
    form: /^([A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d|\d{5}-\d{4}|\d{4} [A-Z]{2})$/i,
  },
  { meaning: "postcode", form: /^(?=.*\d)[A-Z\d -]{3,10}$/i, name: /\b(zip|zipcode|postcode|postal|post code|plz)\b/ },
  { meaning: "phone", form: /^(?=(\D*\d){9,15}\D*$)([+(][\d ()+.-]+|\d{3}[ .-]\d{3}[ .-]\d{4}|0\d{2,4} [\d ]+)$/ },
  { meaning: "phone", form: /^(?=(\D*\d){6})[\d ()+./x-]+$/, name: /\b(tele)?(phone|tel|fax|mobile|cell)\b/ },
  { meaning: "currency", form: /^-?\p{Sc} ?-?\d[\d,. ]*$|^-?\d[\d,. ]*\p{Sc}$/u },
  { meaning: "percentage", form: /^-?\d+([.,]\d+)? ?%$/ },
  { meaning: "currency-code", form: { test: (value) => CURRENCIES.has(value) } },
  { meaning: "country", form: { test: (value) => COUNTRIES.has(value.toLowerCase()) } },
  { meaning: "country", form: /^\D{2,40}$/, name: /\b(country|nation)( code| name)?$/ },
  { meaning: "address", form: /^\d+\w?,? .*\b(street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|boulevard|blvd)\b/i },
  { meaning: "address", form: /\p{L} |\d /u, name: /\b(address|addr|street)\b/ },
  {
    meaning: "person-name",
    form: /^\D+$/,
    name: /\b(surname|forename|(first|last|given|family|full|middle|contact) ?name)$/,
  },
  { meaning: "identifier", form: /^\S+$/, name: /\b(id|key|code|ref|no|nr|number|sku|fk|pk)$/ },
  { meaning: "latitude", form: within(90), name: /\blat(itude)?\b/ },
  { meaning: "longitude", form: within(180), name: /\b(lon|lng|long|longitude)$/ },
  { meaning: "year", form: /^(1[5-9]|2[01])\d\d$/, name: /\b(year|yr|founded|born)\b/ },
  { meaning: "percentage", form: NUMBER, name: /\b(percent|percentage|pct)\b/ },
  { meaning: "currency", form: NUMBER, name: /\b(price|cost|amount|salary|wage|fee|revenue|balance|usd|eur|gbp)\b/ },
];

export function meaningOf({ type, figures, values }: Clues): Meaning | null {
  const kind = kindOf(type);
  if (values.length === 0) return null;
  if (kind === "date" || kind === "time") return kind;
  const name = wordsOf(figures.column).join(" ");
  const rule = RULES.find((rule) => (rule.name?.test(name) ?? true) && mostFit(values, rule.form));
  if (rule) return rule.meaning;
  const filled = figures.rows - figures.nulls - figures.empty;
  const isUnique = figures.distinct >= filled && filled > 2;
  if (kind === "number") {
    if (figures.least === "0" && figures.greatest === "1" && figures.distinct === 2) return "flag";
    const isSerial = isUnique && Number(figures.greatest) - Number(figures.least) === filled - 1;
    return isSerial ? "identifier" : "quantity";
  }
  if (mostFit(values, /^(?=.*\d)[\w./#:-]+$/)) return "identifier";
  if (mostFit(values, /^(\S+\s+){6}/)) return "prose";
  return figures.distinct <= Math.min(100, filled / 3) ? "category" : null;
}

function mostFit(values: readonly string[], form: Rule["form"]): boolean {
  let allowed = Math.floor(values.length * (1 - MOST));
  return values.every((value) => form.test(value) || allowed-- > 0);
}
