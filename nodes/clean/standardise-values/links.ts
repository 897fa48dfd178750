import { englishCountry } from "../standardise-contacts/countries";
import { abbreviationsAmong } from "./abbreviations";
import type { Form, Link } from "./forms";
import { distanceKeys, keyOf, mostDistanceKeys, Neighbours } from "./neighbours";
import { Lexicon, resemblance, sortedWords, squeezed } from "./resemblance";
import type { Methods } from "./spec";
import { markSureSlips, RARE } from "./sure-slips";

export interface Attachment extends Link {
  readonly head: Form;
  /** Whether another head is about as near. */
  readonly contested: boolean;
}

/** Each form is also compared with the commonest heads, as many as this number of comparisons allows. */
const FREE_COMPARISONS = 500_000;
const LEAST_CONFIDENCE = 0.25;

/**
 * For each form that may be a variant, the form that it is a variant of. Clusters are stars, so a chain of small
 * differences never joins two values that are far apart.
 */
export function linkForms(forms: readonly Form[], methods: Methods): Map<Form, Attachment> {
  const lexicon = new Lexicon(forms);
  const links = linkByLikeness(forms, lexicon, methods);
  markSureSlips(forms, links, lexicon);
  discountByTidiness(forms, links);
  if (methods.abbreviation) linkByAbbreviation(forms, links);
  return links;
}

function linkByLikeness(forms: readonly Form[], lexicon: Lexicon, methods: Methods): Map<Form, Attachment> {
  const links = new Map<Form, Attachment>();
  const heads = new Neighbours(forms.reduce((sum, { text }) => sum + mostDistanceKeys(text) + 3, 0));
  const commonest: number[] = [];
  for (const [place, form] of forms.entries()) {
    const keys = keysOf(form, lexicon, methods);
    const near = new Set(commonest);
    heads.find(keys, near);
    const options = [...(form.isSettled ? [] : near)].flatMap((other) => {
      const head = forms[other];
      const link = head && resemblance(form, head, lexicon, methods);
      return link && !areTwoCountries(form, head) ? { ...link, head } : [];
    });
    const [best, second] = options.sort((a, b) => b.confidence - a.confidence);
    if (best) {
      const contested = second !== undefined && second.confidence > 0.9 * best.confidence;
      links.set(form, { ...best, contested, confidence: best.confidence * (contested ? 0.6 : 1) });
    } else {
      heads.add(keys, place);
      if (form.count > 1 && commonest.length * forms.length < FREE_COMPARISONS) commonest.push(place);
    }
  }
  return links;
}

/** Among many rare values, a few are near a common one by chance. Only where many are is that a sign of slips. */
function discountByTidiness(forms: readonly Form[], links: Map<Form, Attachment>): void {
  const isNear = ({ likeness }: Link): boolean => likeness === "slip" || likeness === "sound";
  const rare = forms.filter((form) => form.count <= RARE || links.has(form)).length;
  const share = [...links.values()].filter(isNear).length / rare;
  for (const [form, link] of links) {
    if (link.sure || !isNear(link)) continue;
    const confidence = link.confidence * Math.min(1, 0.5 + 1.25 * share);
    if (confidence < LEAST_CONFIDENCE) links.delete(form);
    else links.set(form, { ...link, confidence });
  }
}

function keysOf(form: Form, lexicon: Lexicon, methods: Methods): number[] {
  // Forms with other labels can never be variants, so they do not crowd each other's keys.
  const salt = keyOf(form.labels, 0);
  const sound = methods.sound ? lexicon.soundOf(form) : "";
  return [
    ...(methods.fingerprint ? [keyOf(squeezed(form), 1), keyOf(sortedWords(form), 2)] : []),
    ...(methods.distance ? distanceKeys(form.text, salt) : []),
    ...(sound ? [keyOf(sound, salt + 3)] : []),
  ];
}

/** The likeliest near misses in everyday data: `Iceland` and `Ireland`, `Niger` and `Nigeria`. */
function areTwoCountries(a: Form, b: Form): boolean {
  const [one, other] = [englishCountry(a.text), englishCountry(b.text)];
  return one !== undefined && other !== undefined && one !== other;
}

/** The full form is the head, whichever is commoner: it says more. An abbreviation brings its own variants along. */
function linkByAbbreviation(forms: readonly Form[], links: Map<Form, Attachment>): void {
  for (const { short, long, belief } of abbreviationsAmong(forms.filter((form) => !links.has(form)))) {
    const [form, head] = short.isSettled ? [long, short] : [short, long];
    if (form.isSettled || links.has(form) || areTwoCountries(form, head)) continue;
    links.set(form, { head, likeness: "abbreviation", confidence: 0.8 * belief, sure: false, contested: false });
  }
}
