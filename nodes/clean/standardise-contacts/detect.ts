import { wordsOfName } from "@/algorithms/abbreviation";
import { shareOf } from "@/algorithms/sums";
import { readAddress } from "./addresses";
import { countryNamed, countryOf } from "./countries";
import { looksLikeEmail } from "./emails";
import { hasCommonGivenName, readName } from "./people";
import { isValidAbroad, looksLikePhone } from "./phones";
import type { Kind } from "./report";
import { HAS_STREET_TYPE } from "./streets";

const HEADINGS = {
  phone: /\b(\w*phone|tel|tele?fon\w*|mobile?|cell|fax|whatsapp|handy|gsm)\b/,
  email: /\b(e?mail|courriel|correo)\b/,
  country: /\b(country|nation|nationality|citizenship|land|pays|pais)\b/,
  address: /\b(address|addr|street|adresse|direccion|anschrift)\b/,
  person: /\b(full ?name|person|contact name|employee name|patient name)\b/,
  name: /\b(name|contact|customer|client|owner|manager|director|author|employee|patient|nom|nombre)\b/,
  partOfName: /\b(first|last|given|family|middle|sur|maiden|user|file|company|business) ?name\b/,
  /** `phone_id`, `cell count`. */
  aboutIt: /\b(id|count|imei|serial|date|time|price|type)$/,
};
const AMERICAN_PHONE = /^\(\d{3}\) ?\d{3}-\d{4}$/;

/**
 * What a column holds, judged by its heading and a sample of its distinct values. The values must bear the heading
 * out; without a heading they must be unmistakable, since a column of order numbers is not to become phone numbers.
 */
export function detectKind(column: string, sample: readonly string[], isText: boolean): Kind | undefined {
  const heading = wordsOfName(column).join(" ");
  const says = (what: keyof typeof HEADINGS): boolean =>
    HEADINGS[what].test(heading) && !HEADINGS.aboutIt.test(heading);
  const share = (test: (value: string) => boolean): number => shareOf(sample, test);

  if (says("phone") && share(looksLikePhone) >= 0.5) return "phone";
  if (!isText) return undefined;
  if (share(looksLikeEmail) >= (says("email") ? 0.3 : 0.7)) return "email";
  if (share((value) => isValidAbroad(value) || AMERICAN_PHONE.test(value)) >= 0.7) return "phone";
  if (says("country") && share((value) => !/\d/.test(value) && countryOf(value) !== undefined) >= 0.5) return "country";
  if (sample.length >= 5 && share((value) => countryNamed(value) !== undefined) >= 0.8) return "country";

  const isAddress = (value: string): boolean => readAddress(value).parts !== undefined;
  if (says("address") && share(isAddress) >= 0.5) return "address";
  if (share((value) => HAS_STREET_TYPE.test(value) && isAddress(value)) >= 0.7) return "address";
  if (says("partOfName") || share((value) => readName(value).parts !== undefined) < 0.6) return undefined;
  return says("person") || share(hasCommonGivenName) >= (says("name") ? 0.12 : 0.3) ? "name" : undefined;
}

/** Whether a column of countries says where people come from or go, and so not where their phones are. */
export function isAboutElsewhere(column: string): boolean {
  return /birth|born|nationality|citizen|origin|passport|destination|visit|travel|made|manufact/i.test(column);
}
