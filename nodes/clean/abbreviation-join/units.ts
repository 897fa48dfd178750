/** Units of which one looks short for another, each with its spellings. */
const UNITS = [
  "mg milligram milligramme",
  "mcg microgram microgramme",
  "ml millilitre milliliter",
  "mcl microlitre microliter",
  "mol mole",
  "mmol millimole",
  "mcmol micromole",
  "mm millimetre millimeter",
  "mi mile",
  "min minute",
  "ms msec millisecond",
  "kw kilowatt",
  "kwh",
  "mw megawatt",
  "mwh",
];

const UNIT_OF = new Map(
  UNITS.flatMap((unit) => unit.split(" ").flatMap((word) => [[`${word}s`, unit] as const, [word, unit] as const])),
);

/** `mg` has the letters of `mcg` and of `micrograms`, and is a thousand times as much. */
export function areTwoUnits(a: string, b: string): boolean {
  return UNIT_OF.has(a) && UNIT_OF.has(b) && UNIT_OF.get(a) !== UNIT_OF.get(b);
}
