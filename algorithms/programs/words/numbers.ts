import { ANY_DECIMALS, type Calculation, type NumberFormat, type NumberPiece } from "../language";
import { counted, figure, ordinal, quoted } from "./phrases";

export const ROUNDINGS = {
  nearest: "rounded",
  down: "rounded down",
  up: "rounded up",
  even: "rounded (halves to even)",
  inward: "rounded towards zero",
} as const;

export function numberWords({ reading, calculation, format }: NumberPiece, text: string): string {
  return [
    `the ${reading.nth === 1 ? "" : `${ordinal(reading.nth)} `}number in ${text}`,
    reading.decimal === "," && "read with a decimal comma",
    reading.shorthand && "reading k, m and bn as multiples and brackets as minus",
    ...calculationWords(calculation),
    ...formatWords(format),
  ]
    .filter(Boolean)
    .join(", ");
}

function calculationWords({ scale, round, figures, modulo, add }: Calculation): unknown[] {
  const divisor = scale && scale < 1 && scale > 0 ? Number((1 / scale).toPrecision(12)) : Number.NaN;
  const multiple = round?.step === 1 ? "a whole number" : `a multiple of ${figure(round?.step ?? 0)}`;
  return [
    scale && (Number.isInteger(divisor) ? `divided by ${figure(divisor)}` : `times ${figure(scale)}`),
    round && `${ROUNDINGS[round.direction]} to ${round.origin ? `${figure(round.origin)} above ` : ""}${multiple}`,
    figures && `to ${counted(figures, "significant figure")}`,
    modulo && `modulo ${modulo}`,
    add && `${add > 0 ? "plus" : "minus"} ${figure(Math.abs(add))}`,
  ];
}

function formatWords({
  leastDecimals: least,
  mostDecimals: most,
  decimal,
  group,
  width,
  ordinal,
  exponent,
}: NumberFormat): unknown[] {
  if (ordinal) return ["as an ordinal"];
  return [
    exponent && "in scientific notation",
    least === most && (most === 0 ? "with no decimals" : `with ${counted(most, "decimal")}`),
    least < most && least > 0 && `with at least ${counted(least, "decimal")}`,
    least < most && most < ANY_DECIMALS && `with at most ${counted(most, "decimal")}`,
    decimal === "," && "with a decimal comma",
    group && `with ${quoted(group)} between thousands`,
    width > 1 && `padded with zeros to ${width} digits`,
  ];
}
