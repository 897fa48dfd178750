import { UserError } from "../errors";
import {
  type Arithmetic,
  type Callee,
  COMPARISONS,
  DATE_PARTS,
  type Expression,
  FUNCTIONS,
  type Literal,
  METHODS,
} from "./expression";
import { Tokens } from "./tokens";

export const LONGEST_FUNCTION = 10_000;
const DEEPEST = 40;
/** Of the tree, in which each operator of `a + b + c` is a level. */
const MOST_LEVELS = 300;
const MOST_PARTS = 2 * LONGEST_FUNCTION;

const NONE: Expression = { is: "literal", value: null };
const CONSTANTS = new Map<string, boolean | null>([
  ["True", true],
  ["False", false],
  ["None", null],
]);

/** Reads `lambda x : …` or, for a reduce, `lambda total, x : …`. Throws a clause that says what is not supported. */
export function parseLambda(source: string, isReduce: boolean): Expression {
  const tokens = new Tokens(source);
  tokens.expect("lambda");
  const names = [tokens.name()];
  while (tokens.take(",")) names.push(tokens.name());
  if (new Set(names).size !== names.length || names.length !== (isReduce ? 2 : 1)) {
    throw new UserError(
      isReduce ? "it must take the total and a row: lambda total, x : …" : "it must take one row: lambda x : …",
    );
  }
  tokens.expect(":");
  const body = new Parser(tokens, names.at(-1), isReduce ? names[0] : undefined).expression();
  if (tokens.peek().kind !== "end") throw tokens.surprise("the end");
  checkSize(body);
  return body;
}

/** The middle of `a < b < c` counts twice, so nesting such chains doubles the work of whatever walks the tree. */
function checkSize(body: Expression): void {
  let [level, parts] = [[body], 0];
  for (let depth = 0; level.length > 0; depth++) {
    parts += level.length;
    if (depth > MOST_LEVELS) throw new UserError(`it has more than ${MOST_LEVELS} operations in a row`);
    if (parts > MOST_PARTS) throw new UserError("it is too intricate for one step");
    level = level.flatMap((part) => ("of" in part ? part.of : []));
  }
}

export type Arguments = Readonly<Record<string, Literal | readonly Literal[]>>;

/** Reads a procedure's call: `join`, or `join(on=['site', 'day'])`. Its arguments are named constants. */
export function parseCall(source: string): { name: string; given: Arguments } {
  const tokens = new Tokens(source);
  const parser = new Parser(tokens);
  let name = tokens.name();
  while (tokens.take(".")) name += `.${tokens.name()}`;
  const given = tokens.take("(")
    ? parser.listed(")", (): [string, Arguments[string]] => {
        const key = tokens.name();
        tokens.expect("=");
        const value = parser.expression();
        return [key, value.is === "list" ? value.of.map(constantOf) : constantOf(value)];
      })
    : [];
  if (tokens.peek().kind !== "end") throw tokens.surprise("the end");
  return { name, given: Object.fromEntries(given) };
}

function constantOf(expression: Expression): Literal {
  if (expression.is === "literal") return expression.value;
  if (expression.is === "number") return Number(expression.digits);
  if (expression.is === "negative" && expression.of[0].is === "number") return -Number(expression.of[0].digits);
  throw new UserError("a procedure's arguments must be constants");
}

/** Recursive descent, with a method for each of Python's levels of precedence, the loosest first. */
class Parser {
  private depth = 0;

  constructor(
    private readonly tokens: Tokens,
    private readonly row?: string,
    private readonly total?: string,
  ) {}

  expression(): Expression {
    return this.deeper(() => {
      const yes = this.logical("or");
      if (!this.tokens.take("if")) return yes;
      const test = this.logical("or");
      this.tokens.expect("else");
      return { is: "if", of: [test, yes, this.expression()] };
    });
  }

  /** Items up to a closing bracket, which may follow a comma. */
  listed<Item>(close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.tokens.take(close)) {
      items.push(item());
      if (!this.tokens.take(",") && !this.tokens.sees(close)) throw this.tokens.surprise(`"${close}"`);
    }
    return items;
  }

  private deeper(parse: () => Expression): Expression {
    if (++this.depth > DEEPEST) throw new UserError(`it is nested more than ${DEEPEST} deep`);
    const parsed = parse();
    this.depth--;
    return parsed;
  }

  private logical(word: "or" | "and"): Expression {
    const operand = (): Expression => (word === "or" ? this.logical("and") : this.negation());
    const of = [operand()];
    while (this.tokens.take(word)) of.push(operand());
    return of.length > 1 ? { is: word, of } : (of[0] as Expression);
  }

  private negation(): Expression {
    return this.tokens.take("not") ? { is: "not", of: [this.deeper(() => this.negation())] } : this.comparison();
  }

  /** `a < b < c` means `a < b and b < c`. */
  private comparison(): Expression {
    const links: Expression[] = [];
    let left = this.sum();
    for (let operator = this.tokens.take(...COMPARISONS); operator; operator = this.tokens.take(...COMPARISONS)) {
      const right = this.sum();
      links.push({ is: "comparison", operator, of: [left, right] });
      left = right;
    }
    return links.length > 1 ? { is: "and", of: links } : (links[0] ?? left);
  }

  private sum(): Expression {
    return this.chain(["+", "-"], () => this.chain(["*", "//", "/", "%"], () => this.signed()));
  }

  private chain(operators: readonly Arithmetic[], operand: () => Expression): Expression {
    let left = operand();
    for (let operator = this.tokens.take(...operators); operator; operator = this.tokens.take(...operators)) {
      left = { is: "arithmetic", operator, of: [left, operand()] };
    }
    return left;
  }

  private signed(): Expression {
    const sign = this.tokens.take("-", "+");
    const operand = (): Expression => this.deeper(() => this.signed());
    if (sign) return sign === "-" ? { is: "negative", of: [operand()] } : operand();
    const base = this.trailed();
    return this.tokens.take("**") ? { is: "arithmetic", operator: "**", of: [base, operand()] } : base;
  }

  private trailed(): Expression {
    let value = this.atom();
    for (let sign = this.tokens.take(".", "["); sign; sign = this.tokens.take(".", "[")) {
      value = sign === "." ? this.member(value) : this.subscript(value);
    }
    return value;
  }

  private member(owner: Expression): Expression {
    const name = this.tokens.name();
    const part = DATE_PARTS.find((each) => each === name);
    return part ? { is: "call", callee: part, of: [owner] } : this.call(name, METHODS, [owner]);
  }

  private subscript(text: Expression): Expression {
    const from = this.tokens.sees(":") ? NONE : this.expression();
    const isSlice = this.tokens.take(":");
    const to = !isSlice || this.tokens.sees("]") ? NONE : this.expression();
    this.tokens.expect("]");
    return isSlice ? { is: "slice", of: [text, from, to] } : { is: "index", of: [text, from] };
  }

  private call(
    name: string,
    known: Readonly<Record<string, readonly [number, number]>>,
    owner: Expression[] = [],
  ): Expression {
    const arity = Object.hasOwn(known, name) ? known[name] : undefined;
    if (!arity || !this.tokens.take("(")) throw new UserError(`"${name}" is not supported`);
    const given = this.listed(")", () => this.expression());
    if (given.length < arity[0] || given.length > arity[1])
      throw new UserError(`"${name}" is given the wrong number of arguments`);
    return { is: "call", callee: name as Callee, of: [...owner, ...given] };
  }

  private atom(): Expression {
    const { tokens } = this;
    const { kind } = tokens.peek();
    if (kind === "number") return { is: "number", digits: tokens.next().text };
    if (kind === "text") return { is: "literal", value: tokens.next().text };
    if (kind === "name") return this.named(tokens.name());
    if (tokens.take("[")) return { is: "list", of: this.listed("]", () => this.expression()) };
    if (!tokens.take("(")) throw tokens.surprise("a value");
    const first = this.expression();
    if (tokens.take(",")) return { is: "list", of: [first, ...this.listed(")", () => this.expression())] };
    tokens.expect(")");
    return first;
  }

  private named(name: string): Expression {
    const { tokens } = this;
    if (CONSTANTS.has(name)) return { is: "literal", value: CONSTANTS.get(name) ?? null };
    if (name === this.total) return { is: "total" };
    if (name !== this.row)
      return this.call(name === "math" && tokens.take(".") ? `math.${tokens.name()}` : name, FUNCTIONS);
    if (tokens.take(".")) {
      const column = tokens.name();
      if (tokens.sees("(") || /^__.*__$/.test(column)) throw new UserError(`"${name}.${column}" is not supported`);
      return { is: "column", name: column };
    }
    if (!tokens.take("[") || tokens.peek().kind !== "text")
      throw new UserError(`name a column of the row, as ${name}.price or ${name}['unit price']`);
    const column = tokens.next().text;
    tokens.expect("]");
    return { is: "column", name: column };
  }
}
