import { adjusted, FIELDS, writeMoment } from "./calendar";
import type { Branch, Cells, Condition, Piece, Program, Quantity, Test } from "./language";
import { readMoment, writtenIn } from "./moments";
import { calculate, numberReader, PLAIN_READING, writeNumber } from "./numbers";
import { finderOf } from "./patterns";
import { outlineOf } from "./shapes";
import { CASES, charactersOf, compileSteps, type Edit } from "./steps";

/** Gives null where the program does not apply, and the empty text where it says that the value is to be empty. */
export type Transform = (cells: Cells) => string | null;

export function keyOf(cells: Cells): string {
  return cells.join("\0");
}

export function compile({ lookups, branches }: Program): Transform {
  const known = new Map(lookups.map(({ inputs, output }) => [keyOf(inputs), output]));
  const compiled = branches.map(compileBranch);
  return (cells) => {
    let output = known.size > 0 ? (known.get(keyOf(cells)) ?? null) : null;
    for (const branch of compiled) output ??= branch(cells);
    return output;
  };
}

export function compileBranch({ when, pieces }: Branch): Transform {
  const conditions = when.map(compileCondition);
  const parts = pieces.map(compilePiece);
  return (cells) => {
    for (const holds of conditions) if (!holds(cells)) return null;
    let output = "";
    for (const part of parts) {
      const text = part(cells);
      if (!text) return null;
      output += text;
    }
    return output;
  };
}

/** Gives the empty text where the piece does not apply. */
export function compilePiece(piece: Piece): (cells: Cells) => string {
  if (piece.kind === "constant") return () => piece.text;
  const select = compileSteps(piece.steps);
  const convert = converterOf(piece);
  return (cells) => convert(select(cells[piece.column] ?? ""));
}

function converterOf(piece: Exclude<Piece, { kind: "constant" }>): Edit {
  switch (piece.kind) {
    case "text":
      return (text) => text;
    case "number": {
      const read = numberReader(piece.reading);
      return (text) => writeNumber(calculate(read(text), piece.calculation), piece.format);
    }
    case "moment":
      return (text) => {
        const moment = readMoment(text, piece.reading);
        if (!moment) return "";
        const written = writeMoment(piece.adjustment ? adjusted(moment, piece.adjustment) : moment, piece.format);
        return piece.style ? CASES[piece.style](written) : written;
      };
  }
}

export function compileCondition({ column, test, negated }: Condition): (cells: Cells) => boolean {
  const passes = compileTest(test);
  return (cells) => passes(cells[column] ?? "") !== negated;
}

function compileTest(test: Test): (text: string) => boolean {
  switch (test.kind) {
    case "holds": {
      const find = finderOf(test.pattern);
      return (text) => find(text, test.times).length === test.times;
    }
    case "starts": {
      const find = finderOf(test.pattern);
      return (text) => find(text, 1)[0]?.[0] === 0;
    }
    case "ends": {
      const find = finderOf(test.pattern);
      return (text) => find(text).at(-1)?.[1] === text.length;
    }
    case "shape":
      return (text) => outlineOf(text) === test.shape;
    case "longer":
      return (text) => charactersOf(text).length > test.than;
    case "below":
      return (text) => quantityIn(text, test.of) < test.limit;
    case "at-least":
      return (text) => quantityIn(text, test.of) >= test.limit;
    case "empty":
      return (text) => text.trim() === "";
  }
}

const readNumber = numberReader(PLAIN_READING);
const QUANTITIES = { hour: FIELDS.H, weekday: FIELDS.E, month: FIELDS.M, year: FIELDS.YYYY };

/** NaN if the text has none, or if it depends on whether the day or the month comes first. */
export function quantityIn(text: string, quantity: Quantity): number {
  if (quantity === "number") return readNumber(text);
  const values = (["dmy", "mdy"] as const).flatMap((order) => {
    const moment = readMoment(text, writtenIn(order));
    return moment ? QUANTITIES[quantity](moment) : [];
  });
  return new Set(values).size === 1 && values[0] ? Number(values[0]) : Number.NaN;
}
