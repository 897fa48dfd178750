import { UserError } from "../errors";

export type Token = { readonly kind: "number" | "text" | "name" | "sign" | "end"; readonly text: string };

const TOKEN =
  /\s*(?:(?<number>(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?<text>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?<name>[\p{L}_][\p{L}\p{M}\p{N}_]*)|(?<sign>\*\*|\/\/|[=!<>]=|[-+*/%<>=()[\],.:])|(?<other>\S))/guy;

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  a: "\x07",
  b: "\b",
  f: "\f",
  v: "\v",
  "\\": "\\",
  "'": "'",
  '"': '"',
};
const ESCAPE = /\\(?:([0-7]{1,3})|(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4})|(.))/gu;

/** The tokens of a Python expression, read one at a time. A text token holds its value, without quotes or escapes. */
export class Tokens {
  private readonly tokens: Token[];
  private at = 0;

  constructor(source: string) {
    this.tokens = [...source.matchAll(TOKEN)].map(({ groups: { number, text, name, sign, other } = {} }): Token => {
      if (other) throw new UserError(/['"]/.test(other) ? "a quote is not closed" : `"${other}" is not supported`);
      if (text) return { kind: "text", text: unescaped(text.slice(1, -1)) };
      if (number) return { kind: "number", text: number.replaceAll("_", "") };
      return name ? { kind: "name", text: name } : { kind: "sign", text: sign ?? "" };
    });
  }

  peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? { kind: "end", text: "" };
  }

  next(): Token {
    const token = this.peek();
    this.at++;
    return token;
  }

  /** Whether these signs or keywords come next. */
  sees(...words: string[]): boolean {
    return words.every((word, ahead) => this.peek(ahead).text === word && this.peek(ahead).kind !== "text");
  }

  /** Takes the first of these that comes next, if any does. One may be several words: `not in`. */
  take<Option extends string>(...options: readonly Option[]): Option | undefined {
    const found = options.find((option) => this.sees(...option.split(" ")));
    this.at += found?.split(" ").length ?? 0;
    return found;
  }

  expect(word: string): void {
    if (!this.take(word)) throw this.surprise(`"${word}"`);
  }

  name(): string {
    if (this.peek().kind !== "name") throw this.surprise("a name");
    return this.next().text;
  }

  surprise(wanted: string): UserError {
    const { kind, text } = this.peek();
    return new UserError(
      kind === "end" ? `it ends where ${wanted} should come` : `"${text}" stands where ${wanted} should`,
    );
  }
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (whole, octal?: string, hex?: string, letter: string = "") => {
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    if ("xuUN".includes(letter)) throw new UserError(`this use of "${whole}" is not supported`);
    return ESCAPES[letter] ?? whole;
  });
}
