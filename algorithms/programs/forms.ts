import { grouped } from "../grouping";
import { shareOf } from "../sums";
import { writeMoment } from "./calendar";
import { ANY_DECIMALS, type MomentFormat, type MomentReading, type NumberFormat, type NumberReading } from "./language";
import { momentCandidates } from "./learn/moment-candidates";
import { SEPARATORS } from "./learn/number-candidates";
import { cheapest, priced } from "./learn/task";
import { readMoment } from "./moments";
import { numberReader, PLAIN_READING, writeNumber } from "./numbers";
import { outlineOf } from "./shapes";

/** The way in which a column's values are written. */
export type Form =
  | {
      readonly kind: "number";
      readonly prefix: string;
      readonly suffix: string;
      readonly reading: NumberReading;
      readonly format: NumberFormat;
    }
  | { readonly kind: "moment"; readonly reading: MomentReading; readonly format: MomentFormat }
  /** Digits in a fixed frame, such as `999-999-9999`. */
  | { readonly kind: "template"; readonly template: string }
  | { readonly kind: "text"; readonly outlines: readonly string[] };

const PLAIN_FORMAT = {
  group: "",
  decimal: ".",
  width: 1,
  leastDecimals: 0,
  mostDecimals: ANY_DECIMALS,
  ordinal: false,
};
export const PLAIN_NUMBER: Form = {
  kind: "number",
  prefix: "",
  suffix: "",
  reading: PLAIN_READING,
  format: PLAIN_FORMAT,
};

/** A column has a form if this share of its values do. */
const NEARLY_ALL = 0.9;
/** An outline is one of a text column's own if this share of its values have it. */
const USUAL = 0.02;

/** The form of a sample of a column's values, none of them empty. */
export function formOf(values: readonly string[]): Form {
  const outlines = [...grouped(values, outlineOf)].sort(([, one], [, other]) => other.length - one.length);
  const typical = outlines[0]?.[1] ?? [];
  const forms = [...momentForms(typical), ...numberForms(typical, values), ...templateForms(typical)];
  const shares = forms.map((form) => shareOf(values, isInForm(form)));
  const best = Math.max(NEARLY_ALL, ...shares);
  const usual = outlines.filter(([, alike]) => alike.length >= USUAL * values.length).map(([outline]) => outline);
  return forms[shares.indexOf(best)] ?? { kind: "text", outlines: usual };
}

export function isInForm(form: Form): (text: string) => boolean {
  switch (form.kind) {
    case "number": {
      const read = numberReader(form.reading);
      const { prefix, suffix, format } = form;
      // 5.50 is as good a plain number as 5.5, and so is one too long to calculate with, or with leading zeros.
      if (JSON.stringify(form) === JSON.stringify(PLAIN_NUMBER))
        return (text) => /^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(text);
      return (text) => text === prefix + writeNumber(read(text), format) + suffix;
    }
    case "moment":
      return (text) => {
        const moment = readMoment(text, form.reading);
        return moment !== undefined && writeMoment(moment, form.format) === text;
      };
    case "template":
      return (text) => templateOf(text) === form.template;
    case "text":
      return (text) => form.outlines.includes(outlineOf(text));
  }
}

function templateOf(text: string): string {
  return text.replace(/\d/g, "9");
}

function momentForms(typical: readonly string[]): Form[] {
  const texts = [...new Set(typical)].slice(0, 12);
  // Digits alone are more often a number or a code than a date.
  if (texts.length === 0 || texts.some((text) => !/\d/.test(text) || /^[\d.]{1,7}$/.test(text) || text.length > 40))
    return [];
  const selection = { texts, sources: [priced({ column: 0, steps: [] }, 0)] };
  const whole = momentCandidates({ examples: [], outputs: texts, rows: [] }, [selection]).filter((candidate) =>
    candidate.texts.every((text, index) => text === texts[index]),
  );
  return cheapest(whole, 8).flatMap(({ item }) =>
    item.kind === "moment" && !item.adjustment && !item.style
      ? { kind: item.kind, reading: item.reading, format: item.format }
      : [],
  );
}

function numberForms(typical: readonly string[], values: readonly string[]): Form[] {
  const [, prefix, suffix] = /^(\p{Sc} ?|)-?\d[\d.,' ]*?( ?[%\p{Sc}]|)$/u.exec(typical[0] ?? "") ?? [];
  if (prefix === undefined || suffix === undefined) return [];
  const padded = values.find((value) => /^0\d+$/.test(value));
  const forms = SEPARATORS.flatMap(({ item: { group, decimal } }) => {
    const places = typical[0]?.split(decimal)[1]?.match(/^\d+/)?.[0].length ?? 0;
    const reading = { ...PLAIN_READING, group, decimal };
    return [...new Set([0, places])].flatMap((leastDecimals) =>
      ["", group].map((written): Form => {
        const format = { ...PLAIN_FORMAT, group: written, decimal, leastDecimals, width: padded?.length ?? 1 };
        return { kind: "number", prefix, suffix, reading, format };
      }),
    );
  });
  return [...forms, PLAIN_NUMBER];
}

function templateForms([first = ""]: readonly string[]): Form[] {
  const template = templateOf(first);
  return /^[^\p{L}]+$/u.test(template) && template.replace(/\D/g, "").length >= 6
    ? [{ kind: "template", template }]
    : [];
}
