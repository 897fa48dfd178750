import type { Comparison, Role } from "../settings";
import { isDate } from "./respell";

/** What a sample of a column's cells looks like. */
class Look {
  readonly words: number;
  readonly length: number;
  readonly distinct: number;
  private readonly header: string;

  constructor(
    column: string,
    readonly cells: readonly string[],
  ) {
    this.header = column
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .replace(/[^\p{L}]+/gu, " ")
      .trim();
    this.words = this.mean((cell) => cell.split(/\s+/).length);
    this.length = this.mean((cell) => cell.length);
    this.distinct = new Set(cells.map((cell) => cell.toLowerCase())).size;
  }

  mean(measure: (cell: string) => number): number {
    return this.cells.reduce((sum, cell) => sum + measure(cell), 0) / Math.max(1, this.cells.length);
  }

  share(pattern: RegExp): number {
    return this.mean((cell) => Number(pattern.test(cell)));
  }

  called(pattern: RegExp): boolean {
    return pattern.test(this.header);
  }

  /** Codes have one length; quantities spread over several. */
  get evenLength(): boolean {
    const lengths = this.cells.map((cell) => cell.length).sort((a, b) => a - b);
    const median = lengths[lengths.length >> 1];
    return this.mean((cell) => Number(cell.length === median)) > 0.85;
  }

  get fewValues(): boolean {
    return this.distinct <= 20 && this.distinct * 10 <= this.cells.length;
  }
}

const GIVEN_NAME = /^(first|given|fore|christian|middle|f) ?name|^(first|given|vorname|pr[eé]nom|nombre)$/;
const FAMILY_NAME = /^(last|family|sur|l) ?name|^(last|nachname|apellidos?|cognome)$/;
const PERSON = /full ?name|person|customer|contact|patient|employee|member|student|voter/;
const NOT_A_PERSON = /title|company|organi[sz]ation|business|product|firm|supplier|vendor/;
const NOT_IN_A_NAME = /[\d&]|\b(the|and|ltd|limited|inc|llc|plc|gmbh|corp|corporation|company|group)\b/i;
const PHONE = /phone|mobile|\b(tel|fax|cell)\b|telef/;
const POSTCODE = /post ?(al )?code|\b(zip|zipcode|plz|pcd)\b/;
const ADDRESS = /addr|street|stra(ss|ß)e|adresse|\broad\b/;
const PLACE =
  /city|town|suburb|county|country|region|district|locality|neighbou?rhood|province|\b(state|place|ort|ville)\b/;
const QUANTITY = /price|cost|amount|total|revenue|salary|weight|height|length|size|\bage\b/;

const NUMERIC = /^[-+(]?\p{Sc}?\s?\d[\d,. ]*(e[-+]?\d+)?\s?[\p{Sc}%)]?$/iu;
const DIALLED = /^\+?[\d\s()./-]{7,20}$/;

/** What a column holds, from its name and a sample of its non-empty cells. */
export function inferRole(column: string, cells: readonly string[]): Role {
  const look = new Look(column, cells);
  if (look.share(/^\S+@\S+$/) > 0.6) return "email";
  if (look.called(PHONE) && look.share(/\d{3}/) > 0.6) return "phone";
  if (look.called(POSTCODE)) return "postcode";
  if (look.mean((cell) => Number(isDate(cell))) > 0.8) return "date";
  if (look.fewValues) return "category";
  if (look.share(DIALLED) > 0.8 && look.share(/^[+0(]|\d[ /-]\d/) > 0.5 && look.length >= 9) return "phone";
  if (look.share(NUMERIC) > 0.8) return isQuantity(look) ? "number" : "code";
  return textRole(look);
}

function isQuantity(look: Look): boolean {
  if (look.called(QUANTITY) || look.share(/[\p{Sc}%]|\.\d/u) > 0.3 || look.share(/000$/) > 0.5) return true;
  return !look.evenLength && look.length < 5 && !look.called(ADDRESS);
}

function textRole(look: Look): Role {
  if (look.called(GIVEN_NAME)) return "given-name";
  if (look.called(FAMILY_NAME)) return "family-name";
  if (look.called(ADDRESS) || (look.share(/^\d+\p{L}?,? \p{L}/u) > 0.6 && look.words < 12)) return "address";
  if (look.called(PLACE)) return "place";
  if (look.share(/\d/) > 0.7 && look.words < 2.5) return "code";
  if (look.words > 20 || look.length > 140) return "long-text";
  if (namesPeople(look)) return "person-name";
  return look.words > 4.5 || look.called(/title/) ? "title" : "name";
}

/** People's names have two or three words far more regularly than those of firms, films or products. */
function namesPeople(look: Look): boolean {
  if (look.called(NOT_A_PERSON) || look.share(NOT_IN_A_NAME) > 0.04) return false;
  return look.share(/^\S+( \S+){1,2}$/) > (look.called(PERSON) ? 0.6 : 0.85);
}

/** The comparison that suits a role, given a sample of the column's cells. */
export function comparisonFor(role: Role, cells: readonly string[]): Comparison {
  switch (role) {
    case "date":
    case "email":
    case "number":
      return role;
    case "phone":
    case "postcode":
    case "code":
      return "code";
    case "long-text":
      return "passage";
    case "title":
      return "words";
    case "category":
      return new Look("", cells).length < 4 ? "exact" : "spelling";
    default:
      return isOneWord(new Look("", cells)) ? "spelling" : "words";
  }
}

/** Some scripts put no spaces between words, and a web address has none either. */
function isOneWord(look: Look): boolean {
  const unspaced = look.share(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u) > 0.5;
  return look.words < 1.4 && look.length <= (unspaced ? 6 : 24);
}
