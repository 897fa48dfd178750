import { hashText } from "@/algorithms/hashing";

const LEGAL_FORMS =
  "ltd limited inc incorporated corp corporation co company llc llp lp plc pty pte pvt gmbh mbh ag kg se sa sas sarl " +
  "sl srl spa bv nv ab as asa aps oy oyj kk ltda bhd sdn";
const FILLERS = "the and of";

const OPTIONAL = new Set(
  `${LEGAL_FORMS} ${FILLERS}`.split(" ").map((word) => {
    const chars = Uint16Array.from(word, (char) => char.charCodeAt(0));
    return hashText(chars, 0, chars.length);
  }),
);

/** Whether a name is the same name without this word. */
export function isOptional(chars: Uint16Array, from: number, to: number): boolean {
  return OPTIONAL.has(hashText(chars, from, to));
}
