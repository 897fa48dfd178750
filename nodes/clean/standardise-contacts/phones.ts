import {
  type CountryCode,
  getCountries,
  getCountryCallingCode,
  isSupportedCountry,
  type PhoneNumber,
  parsePhoneNumberFromString,
} from "libphonenumber-js/max";
import { grouped } from "@/algorithms/grouping";
import { countryName } from "./countries";
import type { Outcome } from "./outcome";

/** The country that national numbers are read in, and whether anyone said so. */
export interface Dialling {
  readonly country: string;
  readonly isGuess: boolean;
}

const LONGEST = 60;
const LONGEST_AREA_CODE = 5;
const LONGEST_EXTENSION = 6;
const AMERICAN_LAYOUT = /^(\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}\b/;
const MOST_TRIED = 40;
const LEAST_VALID_SHARE = 0.8;
/** The country that stands for a calling code that several share. */
const MAIN_COUNTRIES: Readonly<Record<string, string>> = {
  1: "US",
  7: "RU",
  39: "IT",
  44: "GB",
  47: "NO",
  61: "AU",
  212: "MA",
  262: "RE",
  358: "FI",
};

/** Without what spreadsheets and links put around a number. */
function bare(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(tel:|')\s*/i, "")
    .replace(/^(\d{7,})\.0$/, "$1")
    .replace(/^\(\s*\+/, "+(");
}

/** The whole text must be one number, so that no note or second number is lost. */
function parse(text: string, country?: string): PhoneNumber | undefined {
  if (text.length > LONGEST) return undefined;
  const defaultCountry = country && isSupportedCountry(country) ? country : undefined;
  const number = parsePhoneNumberFromString(defaultCountry ? text : text.replace(/^00/, "+"), {
    defaultCountry,
    extract: false,
  });
  return number?.isValid() && !isTwoNumbers(text, number) ? number : undefined;
}

/** The parser runs `030 123456/78` together, and takes a number after a semicolon for an extension. */
function isTwoNumbers(text: string, { nationalNumber, ext = "" }: PhoneNumber): boolean {
  const afterSlash = /\/.*/.exec(text)?.[0].replace(/\D/g, "").length;
  const beforeSlash = afterSlash === undefined ? 0 : nationalNumber.length + ext.length - afterSlash;
  return beforeSlash > LONGEST_AREA_CODE || ext.length > LONGEST_EXTENSION;
}

/** `(212) 555-1234` is valid in Germany too, but nobody there would leave out the 0 and set it out so. */
function looksAmerican(text: string, number: PhoneNumber): boolean {
  return AMERICAN_LAYOUT.test(text) && number.formatNational().match(/\d/)?.[0] === "0" && !!parse(text, "US");
}

export function isInternational(text: string): boolean {
  return /^(\+|00)/.test(bare(text));
}

export function isValidAbroad(text: string): boolean {
  return bare(text).startsWith("+") && parse(bare(text)) !== undefined;
}

export function looksLikePhone(text: string): boolean {
  return /^[+(]*\d[\d\s().\-/]{5,20}\d(\s*(x|ext\.?|;ext=)\s*\d+)?$/i.test(bare(text));
}

export function readPhone(text: string, dialling: Dialling | undefined): Outcome {
  const plain = bare(text);
  const own = isInternational(plain) ? parseInternational(plain, dialling) : undefined;
  const number = own ?? (dialling && parse(plain, dialling.country));
  if (!number) return { problem: problemOf(plain, dialling) };
  const after = number.number + (number.ext ? `;ext=${number.ext}` : "");
  if (after === text) return {};
  const rule = "Write phone numbers in E.164";
  if (own || !dialling) return { change: { after, rule, reason: "Has its own country code", confidence: 1 } };
  const country = countryName(dialling.country);
  if (looksAmerican(plain, number)) return { problem: `Set out as in North America, not ${country}` };
  return {
    change: dialling.isGuess
      ? { after, rule: guessRule(dialling.country), reason: `Most of the column fits ${country}`, confidence: 0.8 }
      : { after, rule, reason: `As dialled in ${country}`, confidence: 1 },
  };
}

/** The way out of a country may start with 00 and be longer, as 0011 is in Australia. */
function parseInternational(plain: string, dialling: Dialling | undefined): PhoneNumber | undefined {
  const dialled = dialling && plain.startsWith("00") ? parse(plain, dialling.country) : undefined;
  // A national number padded with zeros has no country code of its own.
  return dialled && dialled.country !== dialling?.country ? dialled : parse(plain);
}

export function guessRule(country: string): string {
  return `Read phone numbers as dialled in ${countryName(country)}`;
}

function problemOf(plain: string, dialling: Dialling | undefined): string {
  if (/^\d(\.\d+)?e\+?\d+$/i.test(plain)) return "Rounded by a spreadsheet";
  if (!looksLikePhone(plain) || /(\d\D*){7}\//.test(plain)) return "Not a single phone number";
  if (isInternational(plain)) return "Not a valid number for its country code";
  return dialling && !dialling.isGuess
    ? `Not a valid number in ${countryName(dialling.country)}`
    : dialling
      ? "Not valid where most of the column is"
      : "No country is known for it";
}

/**
 * The one country in which most of these numbers are valid. Many numbers are valid in several, so the column's
 * international numbers count for their countries, and so does setting out the digits as that country does.
 */
export function guessCountry(values: readonly string[]): string | undefined {
  const plain = values.map(bare).filter(looksLikePhone);
  const national = plain.filter((text) => !isInternational(text)).slice(0, MOST_TRIED);
  const abroad = plain.filter(isInternational).flatMap((text) => parse(text)?.countryCallingCode ?? []);
  if (national.length === 0) return undefined;
  const scored = [...grouped(getCountries(), (country) => getCountryCallingCode(country))].flatMap(
    ([code, sharers]) => {
      const country = MAIN_COUNTRIES[code] ?? (sharers[0] as CountryCode);
      const fit = fitOf(national, country);
      return fit === undefined
        ? []
        : { country, score: fit + abroad.filter((other) => other === code).length / (abroad.length + 1) };
    },
  );
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  return best && best.score > (second?.score ?? 0) + 0.04 ? best.country : undefined;
}

/** Whether national numbers fit one country and not those of their rows, which are then of something else. */
export function belieTheirRows(cells: readonly { value: string; country: string }[]): boolean {
  const national = cells.filter(({ value }) => looksLikePhone(value) && !isInternational(value)).slice(0, MOST_TRIED);
  const inRows = national.filter(({ value, country }) => parse(bare(value), country)).length;
  if (2 * inRows >= national.length) return false;
  return guessCountry(national.map(({ value }) => value)) !== undefined;
}

function fitOf(national: readonly string[], country: string): number | undefined {
  const groups = (text: string): string | undefined => text.match(/\d+/g)?.join(" ");
  const digits = (text: string): string => text.replace(/\D/g, "");
  let [failures, score] = [0, 0];
  for (const text of national) {
    const usual = parse(text, country)?.formatNational();
    if (usual) score += 1 + Number(digits(usual) === digits(text)) / 4 + Number(groups(usual) === groups(text)) / 4;
    else if (++failures > (1 - LEAST_VALID_SHARE) * national.length) return undefined;
  }
  return score / national.length;
}
