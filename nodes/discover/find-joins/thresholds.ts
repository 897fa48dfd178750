import type { Judge } from "./classifier";
import { containmentOf, coverageOf } from "./link";

const CLEAR = 0.7;
const TIGHT = 0.75;

/**
 * Fixed rules. Values contained in a key refer to it if they are too distinctive for chance, or the names agree, or a
 * column that is named as a key spans the same range. A table's own serial number, or a measure, never does.
 */
export const thresholds: Judge = ({ link, evidence }) => {
  const of = (...names: (keyof typeof evidence)[]): number => Math.max(...names.map((name) => evidence[name] ?? 0));
  const named = of("named", "role", "kin", "compositeNamed");
  const distinctive = of("distinctive", "compositeSurprise");
  const isTight = of("marked") > 0 && of("tightness") >= TIGHT && of("rivals", "namesAnother") === 0;
  const isVetoed = of("measure", "ownSerial", "compositeByChance") > 0.5 || (of("ownKey") > 0 && named < CLEAR);
  const passes = !isVetoed && (named >= CLEAR || distinctive >= CLEAR || isTight);
  const merit =
    0.45 * named + 0.2 * distinctive + 0.1 * coverageOf(link) + 0.25 * (1 - of("borrowedKey", "secondaryKey"));
  return { score: (passes ? 0.5 : 0) + 0.49 * merit * containmentOf(link), weights: [] };
};
