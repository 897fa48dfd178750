import humanparser from "humanparser";
import { unaccented } from "@/algorithms/spelling";
import type { Outcome, Parts } from "./outcome";

const LONGEST = 100;
const MOST_WORDS = 7;
const TITLES = ["sir", "dame", "lord", "lady", "professor", "doctor", "herr", "frau", "mme", "mlle", "capt"];
const OPTIONS = {
  extraSalutations: TITLES,
  extraSuffixes: ["esq", "dds", "cpa", "mba", "rn", "obe", "mbe"],
  extraCompound: ["dos", "das", "do", "le", "el", "zu", "los", "las"],
  // Ma is a family name, a last I or V is as often an initial, and these two are given names.
  ignoreSuffix: ["ma", "i", "v", "pe", "senior"],
  ignoreCompound: ["pietro", "vere"],
};
const LEADING_TITLE = new RegExp(`^(mr|mrs|ms|miss|mx|dr|prof|rev|${TITLES.join("|")})\\.? (?=\\S)`, "i");
const ORGANISATION =
  /\b(inc|llc|ltd|limited|plc|gmbh|corp|corporation|company|group|bank|university|school|hospital|center|centre|services|holdings|department|team|the)\b/i;

/** A few of the commonest given names in many countries. They tell a column of people from one of shops or towns. */
const GIVEN_NAMES = new Set(
  (
    "james john robert michael william david richard joseph thomas charles daniel matthew mark paul steven andrew " +
    "kevin brian george edward peter henry jack sam tom chris alex ben bob joe mary patricia jennifer linda elizabeth " +
    "barbara susan jessica sarah karen lisa nancy emily emma laura jane alice anna anne ann julia sophie olivia " +
    "grace helen ruth amy kate maria jose juan carlos luis ana pedro miguel carmen sofia antonio francisco joao marco " +
    "giuseppe giovanni luca giulia jean pierre marie michel philippe nathalie claire hans klaus stefan andreas " +
    "jurgen ursula monika jan piet lars erik ingrid piotr ivan olga elena sergei mohammed muhammad ahmed ali omar " +
    "fatima mehmet wei li ming yan hiroshi yuki priya raj amit rahul"
  ).split(" "),
);

export function hasCommonGivenName(text: string): boolean {
  const { parts } = readName(text);
  return (
    parts?.title !== undefined || GIVEN_NAMES.has(unaccented(parts?.given?.toLowerCase() ?? "").split("-")[0] ?? "")
  );
}

/** Reads `Dr. Ada M. van Dijk Jr.` and `van Dijk, Ada`. Without a comma, the family name is taken to come last. */
export function readName(text: string): Outcome {
  if (text.length > LONGEST || /[^\p{L}\p{M}\s.,'’\-&;/]/u.test(text)) return { problem: "Not a person's name" };
  const tidy = text
    .replace(/\s*,\s*/g, ", ")
    .replace(/\s+/g, " ")
    .replace(/^[, ]+|[, ]+$/g, "");
  if (ORGANISATION.test(tidy)) return { problem: "Looks like an organisation" };
  if (/[&;/]| (and|und|et) /i.test(tidy) || tidy.split(" ").length > MOST_WORDS)
    return { problem: "More than one name" };
  if (!tidy.includes(" ")) return { problem: "One word, which may be a given name or a family name" };

  const parsed = humanparser.parseName(tidy, OPTIONS);
  const parts: Parts<"name"> = { title: parsed.salutation, family: parsed.lastName, suffix: parsed.suffix };
  // The parser takes one title at most, and none after a comma.
  let given = [parsed.firstName, parsed.middleName].filter(Boolean).join(" ");
  for (let title = LEADING_TITLE.exec(given); title; title = LEADING_TITLE.exec(given)) {
    parts.title = `${parts.title ?? ""} ${title[0]}`.trim();
    given = given.slice(title[0].length);
  }
  const [first = "", ...middle] = given.split(" ");
  // `Mr van Dijk` has no given name.
  if (parts.title && /^(van|von|de|da|di)$/.test(first)) parts.family = `${given} ${parts.family}`;
  else Object.assign(parts, { given: first, middle: middle.join(" ") });

  const letters = (words: string): number => words.replace(/[\s,]/g, "").length;
  const kept = Object.values(parts).join("");
  if (kept.includes(",")) return { problem: "More than one name" };
  return parts.family && letters(kept) === letters(tidy) ? { parts } : { problem: "Could not be split" };
}
