import type { Field } from "../rules/field";
import { authorityOf, type Breach, type Standing } from "./web";

/**
 * Which side of a broken rule is likelier wrong. It is `either` where there is evidence against both, and `unknown`
 * where the row has none but the breach itself.
 */
export type Blame = "dependent" | "determinant" | "either" | "unknown";

export function blameFor(
  { dependency, dissent }: Breach,
  all: readonly Breach[],
  standing: (field: Field) => Standing,
): Blame {
  const { field, given, origin } = dependency;
  const doubt = ({ conflicts, credit }: Standing): number => conflicts - credit;
  const isContradicted = (one: Field): boolean =>
    all.some(
      (other) =>
        other.dependency.field === one &&
        other.dissent.kind === "other" &&
        authorityOf(other.dependency) >= Math.floor(authorityOf(dependency)),
    );
  const worst = Math.max(...given.map((one) => doubt(standing(one))));
  if (dissent.kind === "blank") return worst > 0 ? "determinant" : "dependent";
  // A value that is a slip away from the expected one shows by itself that the determinant is right.
  if (dissent.kind !== "other" || given.length === 0) return "dependent";

  const lead = doubt(standing(field)) - worst;
  const isDisputed = given.some(isContradicted);
  if (origin === "written" && !isDisputed) return "dependent";
  if (lead <= -0.5 || (worst > 1 && lead < 0.5)) return "determinant";
  if (lead >= 0.5) return worst > 1 ? "either" : "dependent";
  return isDisputed ? "either" : "unknown";
}
