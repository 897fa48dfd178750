import { countryNamed } from "./countries";
import type { Outcome, Parts } from "./outcome";
import { HAS_STREET_TYPE, IS_NUMBER, IS_UNIT, readStreet, STREET_THEN_TOWN } from "./streets";

type Address = Parts<"address">;

const LONGEST = 200;
/** Those of the United States, Canada and Australia, which are written after the town with no comma. */
const REGION_CODES = new Set(
  (
    "AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR " +
    "PA PR RI SC SD TN TX UT VT VA WA WV WI WY AB BC MB NB NL NS NT NU ON PE QC SK YT NSW VIC QLD SA TAS ACT"
  ).split(" "),
);
/** British, Canadian, and those in digits alone. */
const POSTCODE_LAST = /(?:^| )([a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}-\d{3,4}|\d{4,6})$/i;
/** As on the continent of Europe: `10115 Berlin`, `1012 AB Amsterdam`, `00-950 Warszawa`. */
const POSTCODE_FIRST =
  /^(\d{4} ?[A-Z]{2}(?= )|\d{2}-\d{3}|\d{4}-\d{3}|\d{3} \d{2}|(?:[A-Z]{1,2}-)?\d{4,5}) (\p{L}.*)$/u;

/** Splits an address from its end: country, postcode, region, town; what is left must be a street with a number. */
export function readAddress(text: string): Outcome {
  if (text.length > LONGEST) return { problem: "Too long for an address" };
  const lines = text
    .split(/[,\n\r]/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);
  const country = takeCountry(lines);
  const units = lines.filter((line) => IS_UNIT.test(line));
  const rest = lines.filter((line) => !units.includes(line));
  // `Via Roma, 12` and `12, rue de la Paix`.
  if (rest.slice(0, 2).some((line) => IS_NUMBER.test(line)) && !readStreet(rest[0] ?? ""))
    rest.unshift(rest.splice(0, 2).join(" "));
  const { place, line } =
    rest.length === 1 ? partOneLine(rest[0] ?? "") : { place: readPlace(rest.slice(1)), line: rest[0] };
  const street = readStreet(line ?? "");
  if (!street) return { problem: "No street with a house number comes first" };
  if (!place) return { problem: "The lines after the street could not be told apart" };
  return { parts: { ...street, ...place, country, unit: [street.unit, ...units].filter(Boolean).join(", ") } };
}

function takeCountry(lines: string[]): string | undefined {
  const last = lines.at(-1) ?? "";
  // Straight after the street stands a town, such as Lebanon; and Georgia is a state too.
  const code = lines.length > 2 && !/^(georgia|jersey)$/i.test(last) ? countryNamed(last) : undefined;
  if (code) lines.pop();
  return code;
}

/** With no comma, a town is looked for only where a postcode shows that there is one. */
function partOneLine(line: string): { place: Address; line: string } {
  const [, before, postcode, city] = /^(.+ \d{1,4}[a-z]?) (\d{4,5}) (\p{L}.*)$/u.exec(line) ?? [];
  if (before) return { place: { postcode, city }, line: before };
  const rest = [line];
  const ending = takeEnding(rest);
  const [, street, town] = STREET_THEN_TOWN.exec(rest[0] ?? "") ?? [];
  return ending.postcode && street && town ? { place: { ...ending, city: town }, line: street } : { place: {}, line };
}

function readPlace(given: readonly string[]): Address | undefined {
  const lines = [...given];
  const [, postcode, city] = POSTCODE_FIRST.exec(lines[0] ?? "") ?? [];
  if (city && !HAS_STREET_TYPE.test(city.replace(/^st\b/i, "")))
    return lines.length <= 2 ? { postcode, city, region: lines[1] } : undefined;
  const ending = takeEnding(lines);
  if (lines.length > (ending.region ? 1 : 2) || lines.some((line) => /\d/.test(line))) return undefined;
  return { ...ending, city: lines[0], region: ending.region ?? lines[1] };
}

/** Takes a postcode, and then a region's code, off the end of the lines. */
function takeEnding(lines: string[]): Address {
  const take = (pattern: RegExp, accepts: (found: string) => boolean): string | undefined => {
    const match = pattern.exec(lines.at(-1) ?? "");
    if (!match?.[1] || !accepts(match[1])) return undefined;
    const left = lines.pop()?.slice(0, match.index);
    if (left) lines.push(left);
    return match[1];
  };
  const postcode = take(POSTCODE_LAST, () => true);
  const isAlone = (code: string): boolean => lines.length > 1 && lines.at(-1) === code;
  const region = take(/(?:^| )([a-z]{2,3})$/i, (code) =>
    REGION_CODES.has(postcode || isAlone(code) ? code.toUpperCase() : code),
  );
  return { postcode, region };
}
