/** The language of programs: FlashFill's concatenations and branches, with numbers, dates and times. All of it is JSON. */

/** A row's input cells. An empty cell is the empty text. */
export type Cells = readonly string[];

export type Example = { readonly inputs: Cells; readonly output: string };

export type Token =
  | "word"
  | "chunk"
  | "number"
  | "digits"
  | "letters"
  | "code"
  | "phrase"
  | "capitalised"
  | "capitals"
  | "smalls"
  | "hump"
  | "initial"
  | "letter"
  | "capital"
  | "digit"
  | "spaces"
  | "punctuation"
  | "brackets";

export type Pattern =
  | { readonly kind: "token"; readonly token: Token }
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "digits"; readonly length: number }
  /** As `shapeOf` writes it: `A9 9A` is a postcode. */
  | { readonly kind: "shape"; readonly shape: string };

export type Side = "after" | "before" | "from" | "through";
export type CaseStyle = "upper" | "lower" | "title" | "sentence" | "capital" | "pascal" | "camel";

/** From text to text. Each `nth` counts from 1, or back from -1. */
export type Step =
  | { readonly kind: "match"; readonly pattern: Pattern; readonly nth: number }
  /** One side of a match, trimmed. If `optional`, a text with no match is kept whole. */
  | {
      readonly kind: "cut";
      readonly keep: Side;
      readonly pattern: Pattern;
      readonly nth: number;
      readonly optional: boolean;
    }
  | { readonly kind: "field"; readonly separator: string; readonly nth: number }
  /** By characters, as `Array.slice` counts. A null `end` is the end of the text. */
  | { readonly kind: "slice"; readonly start: number; readonly end: number | null }
  | { readonly kind: "join"; readonly pattern: Pattern; readonly glue: string; readonly reversed: boolean }
  | { readonly kind: "replace"; readonly pattern: Pattern; readonly by: string }
  | { readonly kind: "count"; readonly pattern: Pattern; readonly add: number }
  | { readonly kind: "pad"; readonly width: number; readonly fill: "0" | " " }
  /** A step on each item of a list. */
  | { readonly kind: "each"; readonly separator: string; readonly step: Step; readonly glue: string }
  | { readonly kind: "case"; readonly style: CaseStyle }
  | { readonly kind: "unpad" | "unaccent" | "trim" };

/** A column, and what is done to its text, in order. */
export type Source = { readonly column: number; readonly steps: readonly Step[] };

export type Separators = { readonly group: string; readonly decimal: string };

export type NumberReading = Separators & {
  readonly nth: number;
  /** Whether `1.2k` is 1200, and `(5)` is -5. */
  readonly shorthand: boolean;
};

export type Direction = "nearest" | "down" | "up";

/** Applied in this order. */
export type Calculation = {
  readonly scale?: number;
  /** To `origin` plus a multiple of `step`. */
  readonly round?: {
    readonly direction: Direction | "even" | "inward";
    readonly step: number;
    readonly origin?: number;
  };
  readonly figures?: number;
  readonly modulo?: number;
  readonly add?: number;
};

/** As `mostDecimals`: as many as the number has. */
export const ANY_DECIMALS = 10;

export type NumberFormat = Separators & {
  readonly leastDecimals: number;
  readonly mostDecimals: number;
  /** The whole part is padded with zeros to this many digits. */
  readonly width: number;
  readonly ordinal: boolean;
  /** For scientific notation: its letter, and how many digits the exponent is padded to. */
  readonly exponent?: { readonly letter: string; readonly width: number };
};

/** `us-slashes` takes the month first in 3/4/2020, and the day first in 3.4.2020. */
export type DateOrder = "dmy" | "mdy" | "ymd" | "us-slashes";

export type MomentReading =
  /** Two-digit years below `pivot` are in the 2000s. */
  | { readonly kind: "written"; readonly order: DateOrder; readonly pivot: number }
  | { readonly kind: "month" | "year-month" | "year-day" | "hour" | "clock" | "unix" | "serial" };

export type Period = "week" | "sunday-week" | "month" | "quarter";

export type Adjustment =
  /** Rounds the time to a multiple of `step` minutes, unless that is 0, and then adds minutes. */
  | { readonly kind: "minutes"; readonly direction: Direction; readonly step: number; readonly add: number }
  | { readonly kind: "days" | "months"; readonly add: number }
  /** The first day of the period, or of the next, and then so many days on. */
  | { readonly kind: "period"; readonly period: Period; readonly next: boolean; readonly add: number };

export type Field =
  | ("YYYY" | "YY" | "Q" | "Qo" | "half" | "unix")
  | ("MMMM" | "MMM" | "Mi" | "MM" | "M")
  | ("DD" | "D" | "Do" | "DDD" | "DDDD" | "dddd" | "ddd" | "dd" | "E" | "e" | "W" | "WW" | "w" | "GGGG")
  | (
      | "HH"
      | "H"
      | "kk"
      | "k"
      | "hours"
      | "hh"
      | "h"
      | "mm"
      | "m"
      | "ss"
      | "A"
      | "a"
      | "A.M."
      | "a.m."
      | "P"
      | "p"
      | "minutes"
      | "seconds"
    );

export type MomentFormat = readonly (Field | { readonly text: string })[];

export type TextPiece = Source & { readonly kind: "text" };

export type NumberPiece = Source & {
  readonly kind: "number";
  readonly reading: NumberReading;
  readonly calculation: Calculation;
  readonly format: NumberFormat;
};

export type MomentPiece = Source & {
  readonly kind: "moment";
  readonly reading: MomentReading;
  readonly adjustment: Adjustment | null;
  readonly format: MomentFormat;
  readonly style: "upper" | "lower" | null;
};

export type Piece = { readonly kind: "constant"; readonly text: string } | TextPiece | NumberPiece | MomentPiece;

export type Quantity = "number" | "hour" | "weekday" | "month" | "year";

export type Test =
  | { readonly kind: "holds"; readonly pattern: Pattern; readonly times: number }
  | { readonly kind: "starts" | "ends"; readonly pattern: Pattern }
  | { readonly kind: "shape"; readonly shape: string }
  | { readonly kind: "longer"; readonly than: number }
  /** Of the number in the text, or of a part of its date or time. */
  | { readonly kind: "below" | "at-least"; readonly of: Quantity; readonly limit: number }
  | { readonly kind: "empty" };

export type Condition = { readonly column: number; readonly test: Test; readonly negated: boolean };

export type Branch = { readonly when: readonly Condition[]; readonly pieces: readonly Piece[] };

/** A row gets its value from the lookups, or else from the first branch whose conditions hold and whose pieces all apply. */
export type Program = {
  /** Examples that no rule explains. They hold for exactly those inputs. */
  readonly lookups: readonly Example[];
  readonly branches: readonly Branch[];
};
