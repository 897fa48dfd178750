import type { Role } from "../settings";
import { foldText, quantityOf, respellDate } from "./respell";

/** Only this many characters of a cell are compared. */
export const LONGEST = 1000;
export const SPACE = 32;

const DROP = 0;
/** Punctuation that is dropped inside a model number, such as `KX-TG9/B`, and elsewhere parts two words. */
const JOINT = 1;
const AMPERSAND = 38;
/** The end of a phone number is the same with or without its country code and trunk prefix. */
const PHONE_DIGITS = 9;

export function isDigit(char: number): boolean {
  return char >= 48 && char <= 57;
}

/** What becomes of each ASCII character. */
function alphabetFor(role: Role): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => {
    const char = String.fromCharCode(code).toLowerCase();
    if (/\d/.test(char)) return code;
    if (role === "phone" || role === "date") return DROP;
    if (/[a-z]/.test(char)) return char.charCodeAt(0);
    if (role === "email" || role === "number") return /[@.-]/.test(char) ? code : DROP;
    if (role === "code" || role === "postcode" || char === "'") return DROP;
    return (role === "title" || role === "long-text") && /[-./]/.test(char) ? JOINT : SPACE;
  });
}

/** Brings cells to the form in which they are compared: one 16-bit unit a character, in any script. */
export class Normaliser {
  /** The last cell that was read. */
  readonly chars = new Uint16Array(LONGEST);
  private readonly alphabet: Uint8Array;
  private readonly hasWords: boolean;

  constructor(private readonly role: Role) {
    this.alphabet = alphabetFor(role);
    this.hasWords = this.alphabet[SPACE] === SPACE;
  }

  /** Reads UTF-8 into `chars`, and gives the length. Plain ASCII never becomes a string. */
  read(bytes: Buffer, from: number, to: number): number {
    if (from === to) return 0;
    const { chars, alphabet, role } = this;
    const isoDate = to - from === 10 && bytes[from + 4] === 45 && bytes[from + 7] === 45;
    if (role === "number" || (role === "date" && !isoDate)) return this.readText(bytes.toString("utf8", from, to));
    let length = 0;
    for (let at = from; at < to && length < LONGEST; at++) {
      const byte = bytes[at] ?? 0;
      if (byte > 127 || byte === AMPERSAND) return this.readText(bytes.toString("utf8", from, to));
      const char = alphabet[byte] ?? DROP;
      if (char !== DROP) chars[length++] = char;
    }
    return this.tidy(length);
  }

  private readText(cell: string): number {
    let length = 0;
    for (const letter of this.respell(cell)) {
      const code = letter.codePointAt(0) ?? 0;
      // Characters past 16 bits share the units that surrogates leave free.
      const char = code < 128 ? (this.alphabet[code] ?? DROP) : code > 0xffff ? 0xd800 + (code % 2039) : code;
      if (char !== DROP && length < LONGEST) this.chars[length++] = char;
    }
    return this.tidy(length);
  }

  private respell(cell: string): string {
    if (this.role !== "number") return foldText(this.role === "date" ? respellDate(cell) : cell);
    const quantity = quantityOf(cell);
    return Number.isFinite(quantity) ? String(quantity) : "";
  }

  private tidy(length: number): number {
    const { chars, role } = this;
    if (role === "phone" && length > PHONE_DIGITS) {
      for (let at = 0; at < PHONE_DIGITS; at++) chars[at] = chars[length - PHONE_DIGITS + at] ?? 0;
      return PHONE_DIGITS;
    }
    if (!this.hasWords) return length;
    let kept = 0;
    for (let at = 0; at < length; at++) {
      let char = chars[at] ?? 0;
      if (char === JOINT) {
        if (this.inModelNumber(kept, at, length)) continue;
        char = SPACE;
      }
      if (char !== SPACE || (kept > 0 && chars[kept - 1] !== SPACE)) chars[kept++] = char;
    }
    return kept > 0 && chars[kept - 1] === SPACE ? kept - 1 : kept;
  }

  /** Whether the word that has been kept up to `kept`, and goes on from `next`, has a digit. */
  private inModelNumber(kept: number, next: number, length: number): boolean {
    const { chars } = this;
    for (let at = kept - 1; at >= 0 && chars[at] !== SPACE; at--) if (isDigit(chars[at] ?? 0)) return true;
    for (let at = next; at < length && chars[at] !== SPACE; at++) if (isDigit(chars[at] ?? 0)) return true;
    return false;
  }
}
