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
  return number?.isValid() ? number : undefined;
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
  const own = isInternational(plain) ? parse(plain) : undefined;
  const number = own ?? (dialling && parse(plain, dialling.country));
  if (!number) return { problem: problemOf(plain, dialling) };
  const after = number.number + (number.ext ? `;ext=${number.ext}` : "");
  if (after === text) return {};
  const rule = "Write phone numbers in E.164";
  if (own || !dialling) return { change: { after, rule, reason: "Has its own country code", confidence: 1 } };
  const country = countryName(dialling.country);
  return {
    change: dialling.isGuess
      ? { after, rule: guessRule(dialling.country), reason: `Most of the column fits ${country}`, confidence: 0.8 }
      : { after, rule, reason: `As dialled in ${country}`, confidence: 1 },
  };
}

export function guessRule(country: string): string {
  return `Read phone numbers as dialled in ${countryName(country)}`;
}

function problemOf(plain: string, dialling: Dialling | undefined): string {
  if (/^\d(\.\d+)?e\+?\d+$/i.test(plain)) return "Rounded by a spreadsheet";
  if (!looksLikePhone(plain)) return "Not a single phone number";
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
