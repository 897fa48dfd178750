import type { Parts } from "./outcome";

const TYPES =
  "street|st|avenue|ave|av|road|rd|boulevard|blvd|drive|dr|lane|ln|court|ct|place|pl|way|parkway|pkwy|highway|hwy|" +
  "terrace|ter|circle|cir|square|sq|close|crescent|cres|trail|plaza|parade|gardens|circuit";
const NUMBER = String.raw`\d{1,6}[a-z]?(?:[-–/]\d{1,6}[a-z]?)?(?: 1/2| bis\b| ter\b)?`;
const UNIT_NAME = String.raw`(?:apartment|apt|suite|ste|unit|flat|floor|fl|room|rm|building|bldg|level)\b\.? ?#? ?(?:[a-z]?-?\d[\w-]*|[a-z]\b)`;
const UNIT = String.raw`(?:${UNIT_NAME}|# ?\w[\w-]*|\d+(?:st|nd|rd|th) (?:floor|fl)\b\.?)`;

const NUMBER_FIRST = new RegExp(String.raw`^(${NUMBER}) (.*\p{L}.*)$`, "iu");
const NUMBER_LAST = new RegExp(String.raw`^(\p{L}.*[\p{L}.]) (${NUMBER}|\d{1,4} [a-z])$`, "iu");
const UNIT_FIRST = new RegExp(String.raw`^(${UNIT}) (\d.*)$`, "iu");
const UNIT_LAST = new RegExp(`^(.+?) (${UNIT}(?: ${UNIT})?)$`, "iu");
const POST_BOX = /^(p\.? ?o\.? ?box|post office box|postfach|postbus|bp) ?\d[\d ]*$/i;
/** A road that is known by its number has no house number in it. */
const NUMBERED_ROAD = /\b(highway|hwy|route|rte|road|interstate)\.?$/i;

export const IS_UNIT = new RegExp(`^${UNIT}$`, "iu");
export const IS_NUMBER = new RegExp(`^${NUMBER}$`, "iu");
export const HAS_STREET_TYPE = new RegExp(
  String.raw`\b(${TYPES}|rue|via|calle|rua)\b|(stra(ß|ss)e|str\.|straat|weg|gatan|platz)(?!\p{L})`,
  "iu",
);
/** `12 Main St NW Apt 4` and then `Springfield`, where no comma parts them. */
export const STREET_THEN_TOWN = new RegExp(
  String.raw`^(\S+ .+? (?:${TYPES})\b\.?(?: (?:[ns][ew]?|[ew])\b\.?)?(?: ${UNIT})?) (\p{L}[\p{L} .'-]+)$`,
  "iu",
);

/** Splits `12 Main St Apt 4`, `Hauptstraße 5a` or `PO Box 7`. Nothing, if the line has no house number. */
export function readStreet(line: string): Parts<"address"> | undefined {
  if (POST_BOX.test(line)) return { street: line };
  const [, before, afterUnit] = UNIT_FIRST.exec(line) ?? [];
  const [, beforeUnit, after] = (before ? null : UNIT_LAST.exec(line)) ?? [];
  const [rest, unit] = [afterUnit ?? beforeUnit ?? line, before ?? after];
  const [, number, street] = NUMBER_FIRST.exec(rest) ?? [];
  if (street) return { number, street, unit };
  const [, name, last] = NUMBER_LAST.exec(rest) ?? [];
  return name && !NUMBERED_ROAD.test(name) ? { number: last, street: name, unit } : undefined;
}
