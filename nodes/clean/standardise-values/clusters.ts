import { grouped } from "@/algorithms/grouping";
import { differenceOf, isCaseTelling } from "./fingerprint";
import { type Form, formsOf, type Link, type Spelling } from "./forms";
import { type Attachment, linkForms } from "./links";
import type { Likeness } from "./report";
import type { Rulings } from "./rulings";
import type { Methods } from "./spec";

/** What is to become of one spelling. */
export interface Placement extends Spelling, Link {
  /** The spelling that its cluster writes. */
  readonly winner: string;
  /** Set when a person left it out of that cluster. */
  readonly apart?: boolean;
  /** Set when it only goes where its form's best spelling goes, so that nobody need be asked about it. */
  readonly follows?: boolean;
}

/** Places each spelling that has company in its cluster. One spelling may be placed twice: see `placeForm`. */
export function clusterSpellings(present: readonly Spelling[], rulings: Rulings, methods: Methods): Placement[] {
  // A spelling from last month attracts its variants even if no row has it now.
  const known = new Set(present.map(({ value }) => value));
  const absent = [...rulings.keys()].filter((value) => !known.has(value));
  const settled = new Set(rulings.keys());
  const forms = formsOf([...present, ...absent.map((value) => ({ value, count: 0 }))], settled);
  const links = linkForms(forms, methods);
  const placements = forms.flatMap((form) => placeForm(form, links, rulings, methods));
  return [...grouped(placements, ({ winner }) => winner).values()]
    .filter((members) => members.some(({ value, winner }) => value !== winner))
    .flat();
}

/**
 * A spelling that surely equals its form's best one, while the form only may belong to another, is placed with both:
 * the sure change is made, and the doubtful one takes over when it is approved.
 */
function placeForm(form: Form, links: ReadonlyMap<Form, Attachment>, rulings: Rulings, methods: Methods): Placement[] {
  const lead = leadOf(form, rulings);
  const own = targetOf(lead.value, rulings);
  const link = rootLink(form, links);
  return form.spellings.flatMap((spelling): Placement[] => {
    const ruling = rulings.get(spelling.value);
    if (ruling) return [{ ...spelling, ...ruling, confidence: 1, sure: true }];
    if (spelling !== lead && !methods.fingerprint) return [];
    const near = spelling === lead ? certain("winner") : formatLink(spelling, lead);
    const within = { ...spelling, ...near, winner: own };
    if (!link) return [within];
    const winner = targetOf(leadOf(link.head, rulings).value, rulings);
    const onward = { ...spelling, likeness: link.likeness, confidence: link.confidence, sure: link.sure, winner };
    return link.sure || spelling === lead || !near.sure ? [onward] : [{ ...onward, follows: true }, within];
  });
}

function leadOf({ spellings }: Form, rulings: Rulings): Spelling {
  const ruled = spellings.filter(({ value }) => rulings.has(value));
  return ruled.find(({ value }) => !rulings.get(value)?.apart) ?? ruled[0] ?? spellings[0] ?? { value: "", count: 0 };
}

function targetOf(value: string, rulings: Rulings): string {
  const ruling = rulings.get(value);
  return ruling && !ruling.apart ? ruling.winner : value;
}

/** A slip of an abbreviation belongs where the abbreviation does, and is no surer. */
function rootLink(form: Form, links: ReadonlyMap<Form, Attachment>): Attachment | undefined {
  const link = links.get(form);
  const onward = link && !link.sure ? rootLink(link.head, links) : undefined;
  return link && onward ? { ...link, head: onward.head, confidence: link.confidence * onward.confidence } : link;
}

function certain(likeness: Likeness): Link {
  return { likeness, confidence: 1, sure: true };
}

function formatLink(spelling: Spelling, lead: Spelling): Link {
  const likeness = differenceOf(spelling.value, lead.value);
  if (likeness === "spaces") return certain(likeness);
  if (isCaseTelling(spelling.value, lead.value)) return { likeness, confidence: 0.5, sure: false };
  // `Pena` and `Peña` can be two families, however much commoner one is.
  return likeness === "accents"
    ? { likeness, confidence: 0.8, sure: false }
    : { likeness, confidence: 0.99, sure: true };
}
