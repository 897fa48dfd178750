import { groupBy, type Lists } from "@/algorithms/lists";
import { STANDING, standingOfText } from "../../integrate/placeholders";
import { type Form, formOf, templateOf } from "./forms";

/** The code of a null. Blanks such as `N/A` have lower codes, and real values count up from zero. */
export const NULL = -1;

/** Numbers the distinct texts of a column. A reference table's column shares the dictionary of its namesake. */
export class Dictionary {
  readonly texts: string[] = [];
  /** Values such as `unknown`, which tie no rows together and replace no other value. */
  readonly standIns = new Set<number>();
  private readonly blanks: (string | null)[] = [null];
  private readonly codes = new Map<string, number>();
  private readonly templates = new Map<number, string>();

  codeOf(text: string | null): number {
    return text === null ? NULL : (this.codes.get(text) ?? this.add(text));
  }

  text(code: number): string | null {
    return (code >= 0 ? this.texts[code] : this.blanks[NULL - code]) ?? null;
  }

  template(code: number): string {
    let template = this.templates.get(code);
    if (template === undefined) {
      template = templateOf(this.text(code) ?? "");
      this.templates.set(code, template);
    }
    return template;
  }

  private add(text: string): number {
    const standing = standingOfText(text);
    const code = standing === STANDING.blank ? -this.blanks.push(text) : this.texts.push(text) - 1;
    if (standing === STANDING.standIn) this.standIns.add(code);
    this.codes.set(text, code);
    return code;
  }
}

/** One column in memory, as a code for each row. What is derived from it is kept until a cell changes. */
export class Field {
  private derived: { counts?: Int32Array; groups?: Lists; distinct?: number; form?: Form } = {};

  constructor(
    readonly name: string,
    readonly type: string,
    readonly dictionary: Dictionary,
    readonly codes: Int32Array,
  ) {}

  at(row: number): number {
    return this.codes[row] ?? NULL;
  }

  textAt(row: number): string | null {
    return this.dictionary.text(this.at(row));
  }

  set(row: number, code: number): void {
    this.codes[row] = code;
    this.derived = {};
  }

  /** The rows of each real value. */
  get groups(): Lists {
    this.derived.groups ??= groupBy(this.codes, this.dictionary.texts.length);
    return this.derived.groups;
  }

  /** How many rows hold each real value. */
  get counts(): Int32Array {
    const { starts } = this.groups;
    this.derived.counts ??= starts.subarray(1).map((end, code) => end - (starts[code] ?? 0));
    return this.derived.counts;
  }

  count(code: number): number {
    return this.counts[code] ?? 0;
  }

  /** How many rows hold a real value. */
  get filled(): number {
    return this.groups.items.length;
  }

  get distinct(): number {
    this.derived.distinct ??= this.counts.reduce((sum, count) => sum + Math.sign(count), 0);
    return this.derived.distinct;
  }

  get form(): Form {
    this.derived.form ??= formOf(this.sample());
    return this.derived.form;
  }

  /** The real values of the first rows, which are a fair sample. */
  sample(most = 5000): string[] {
    const texts: string[] = [];
    for (let row = 0; row < this.codes.length && texts.length < most; row++) {
      const code = this.at(row);
      if (code >= 0 && !this.dictionary.standIns.has(code)) texts.push(this.dictionary.text(code) ?? "");
    }
    return texts;
  }
}
