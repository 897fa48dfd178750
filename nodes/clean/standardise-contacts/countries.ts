import countries from "i18n-iso-countries";
import { slipsBetween } from "@/algorithms/slips";
import { unaccented } from "@/algorithms/spelling";
import type { Outcome } from "./outcome";
import type { ContactSettings } from "./spec";

const ENGLISH = new Intl.DisplayNames("en", { type: "region" });
const CODES = Object.keys(countries.getAlpha2Codes());

/** Everyday names that neither ISO 3166 nor Unicode lists. */
const ALIASES = {
  NL: ["Holland"],
  MM: ["Burma"],
  SZ: ["Swaziland"],
  VA: ["Vatican"],
  CD: ["DRC", "DR Congo"],
  MO: ["Macau"],
  HK: ["Hong Kong"],
};
/** Its code says less than these do. */
const PARTS_OF_BRITAIN = new Set(["england", "scotland", "wales", "northernireland"]);

const FORMALITIES = /^(the )?(federal |people's )?(republic|kingdom|state|commonwealth) of (the )?| \(.*\)$/i;

function keyOf(text: string): string {
  return unaccented(text.toLowerCase())
    .replace(/^\s*the |,? \(?the\)?\s*$/, "")
    .replaceAll("&", "and")
    .replace(/^st\b/, "saint")
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** By name, the countries that have it: `Congo` is two. */
function indexOf(namesOf: (code: string) => readonly (string | undefined)[]): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  for (const code of CODES)
    for (const name of namesOf(code))
      if (name) index.set(keyOf(name), (index.get(keyOf(name)) ?? new Set<string>()).add(code));
  return index;
}

function namesIn(language: string, code: string): string[] {
  return countries.getName(code, language, { select: "all" }) ?? [];
}

const inEnglish = indexOf((code) => [
  ...namesIn("en", code),
  ENGLISH.of(code),
  ...(ALIASES[code as keyof typeof ALIASES] ?? []),
]);
let inAnyLanguage: Map<string, Set<string>> | undefined;

function only(codes: ReadonlySet<string> | undefined): string | undefined {
  return codes?.size === 1 ? [...codes][0] : undefined;
}

/** The two-letter code for an English name. */
export function englishCountry(name: string): string | undefined {
  return only(inEnglish.get(keyOf(name)));
}

function namedCountries(key: string): ReadonlySet<string> | undefined {
  if (inEnglish.has(key) || /^[a-z]{0,3}$/.test(key)) return inEnglish.get(key);
  inAnyLanguage ??= indexOf((code) => countries.getSupportedLanguages().flatMap((language) => namesIn(language, code)));
  return inAnyLanguage.get(key);
}

/** The two-letter code for a name in any language. A part of Britain counts as Britain. */
export function countryNamed(name: string): string | undefined {
  const key = keyOf(name);
  return PARTS_OF_BRITAIN.has(key) ? "GB" : only(namedCountries(key));
}

/** The two-letter code for a name, or for any ISO 3166 code. */
export function countryOf(text: string): string | undefined {
  // As written, since N/A is not Namibia.
  const code = text.trim().toUpperCase();
  return /^([A-Z]{2,3}|\d{3})$/.test(code) && countries.isValid(code) ? countries.toAlpha2(code) : countryNamed(text);
}

export function countryName(code: string): string {
  return ENGLISH.of(code) ?? code;
}

export function readCountry(text: string, format: ContactSettings["countryFormat"]): Outcome {
  const change = (code: string, rule: string, confidence: number): Outcome => {
    const after = { "alpha-2": code, "alpha-3": countries.alpha2ToAlpha3(code) ?? code, name: countryName(code) }[
      format
    ];
    return after === text ? {} : { change: { after, rule, reason: `Read as ${countryName(code)}`, confidence } };
  };
  const key = keyOf(text);
  if (PARTS_OF_BRITAIN.has(key)) return change("GB", "Write the parts of the United Kingdom as the whole", 0.8);
  const code = countryOf(text);
  // They may be dialling codes instead.
  if (code && /^\d/.test(key)) return change(code, "Read numbers as ISO 3166 codes", 0.6);
  if (code === "NA" && key === "na") return change(code, "Read NA as Namibia", 0.4);
  if (code) return change(code, "Write countries one way", 1);
  if (namedCountries(key)) return { problem: "The name of more than one country" };
  const plainer = englishCountry(text.replace(/^(.+), (.+)$/, "$2 $1").replace(FORMALITIES, ""));
  if (plainer)
    return { ...change(plainer, "Read other forms of countries' names", 0.8), problem: "Not a known country" };
  const near =
    key.length >= 5 ? [...inEnglish].filter(([name]) => name.length >= 5 && slipsBetween(key, name) === 1) : [];
  const meant = only(new Set(near.flatMap(([, codes]) => [...codes])));
  return { ...(meant && change(meant, "Correct misspelled countries", 0.8)), problem: "Not a known country" };
}
