export type Literal = string | number | boolean | null;

export type Arithmetic = "+" | "-" | "*" | "/" | "//" | "%" | "**";

export const COMPARISONS = ["==", "!=", "<=", ">=", "<", ">", "not in", "in", "is not", "is"] as const;

export type Comparison = (typeof COMPARISONS)[number];

/** By name, the fewest and the most arguments. */
export const FUNCTIONS = {
  abs: [1, 1],
  bool: [1, 1],
  float: [1, 1],
  int: [1, 1],
  len: [1, 1],
  max: [2, 100],
  min: [2, 100],
  round: [1, 2],
  str: [1, 1],
  "math.ceil": [1, 1],
  "math.exp": [1, 1],
  "math.floor": [1, 1],
  "math.log": [1, 1],
  "math.sqrt": [1, 1],
} as const;

/** Of text. Each becomes a call whose first argument is that text. */
export const METHODS = {
  endswith: [1, 1],
  isdigit: [0, 0],
  lower: [0, 0],
  lstrip: [0, 1],
  replace: [2, 2],
  rstrip: [0, 1],
  startswith: [1, 1],
  strip: [0, 1],
  upper: [0, 0],
} as const;

export const DATE_PARTS = ["year", "month", "day"] as const;

export type Callee = keyof typeof FUNCTIONS | keyof typeof METHODS | (typeof DATE_PARTS)[number];

/** The part of Python that a rule may use. */
export type Expression =
  | { readonly is: "literal"; readonly value: string | boolean | null }
  /** As it was written, since an integer can be too long for a double. */
  | { readonly is: "number"; readonly digits: string }
  | { readonly is: "column"; readonly name: string }
  /** What a reduce has gathered so far. */
  | { readonly is: "total" }
  | { readonly is: "list"; readonly of: readonly Expression[] }
  | { readonly is: "not" | "negative"; readonly of: readonly [Expression] }
  | { readonly is: "and" | "or"; readonly of: readonly Expression[] }
  | { readonly is: "arithmetic"; readonly operator: Arithmetic; readonly of: readonly [Expression, Expression] }
  | { readonly is: "comparison"; readonly operator: Comparison; readonly of: readonly [Expression, Expression] }
  | { readonly is: "if"; readonly of: readonly [test: Expression, yes: Expression, no: Expression] }
  | { readonly is: "call"; readonly callee: Callee; readonly of: readonly Expression[] }
  | { readonly is: "index"; readonly of: readonly [text: Expression, at: Expression] }
  | { readonly is: "slice"; readonly of: readonly [text: Expression, from: Expression, to: Expression] };

/** An expression and all that is inside it. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...("of" in expression ? expression.of.flatMap(partsOf) : [])];
}

export function columnsOf(expression: Expression): string[] {
  return [...new Set(partsOf(expression).flatMap((part) => (part.is === "column" ? part.name : [])))];
}
