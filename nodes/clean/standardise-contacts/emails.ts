import { parse } from "tldts";
import isEmail from "validator/lib/isEmail.js";
import { slipsBetween } from "@/algorithms/slips";
import type { Outcome } from "./outcome";

/** Domains so common that one a slip away is probably a slip, unless it is among them. */
const PROVIDERS = (
  "gmail.com googlemail.com hotmail.com hotmail.co.uk outlook.com yahoo.com yahoo.co.uk icloud.com comcast.net " +
  "protonmail.com mail.com email.com ymail.com cloud.com"
).split(" ");
const MISTYPED_COM = /\.(con|cmo|ocm|vom|xom|comm|coom)$/;
const LONGEST = 320;

export function looksLikeEmail(text: string): boolean {
  return text.length <= LONGEST && /^[^\s@]+@[^\s@]+\.\p{L}{2,}$/u.test(text.trim());
}

/** What stands before the @ is never changed: only the server that gets the mail knows whether its case matters. */
export function readEmail(text: string): Outcome {
  if (text.length > LONGEST) return { problem: "Not a valid email address" };
  const trimmed = text
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^mailto:/i, "");
  if (trimmed.split("@").length > 2) return { problem: "More than one @" };
  const [, label, bracketed] = /^([^<>]*)<([^<>]+)>$/.exec(trimmed) ?? [];
  const address = (bracketed ?? trimmed).trim().replace(/@.*/, (domain) => domain.toLowerCase());
  const change = (after: string, rule: string, reason: string, confidence: number): Outcome =>
    after === text ? {} : { change: { after, rule, reason, confidence } };

  if (!isSound(address)) {
    const mended = withProvider(
      address
        .replace(/\s*@\s*/, "@")
        .replace(/[.,;]$/, "")
        .replace(/,(?=\w+$)|\.{2,}(?=\w+$)/, ".")
        .replace(MISTYPED_COM, ".com"),
    );
    const problem = isEmail(address) ? "No domain has this ending" : "Not a valid email address";
    return { ...(isSound(mended) && change(mended, "Mend mistyped email addresses", problem, 0.8)), problem };
  }
  const likelier = withProvider(address);
  if (likelier !== address)
    return change(likelier, "Correct misspelled email providers", "One slip from a common provider", 0.8);
  if (label?.trim()) return change(address, "Keep only the address", "The name before it is dropped", 0.8);
  return change(address, "Tidy email addresses", "No spaces or prefix, and the domain in lower case", 1);
}

function domainOf(address: string): string {
  return address.slice(address.indexOf("@") + 1);
}

function isSound(address: string): boolean {
  return isEmail(address) && parse(domainOf(address)).isIcann === true;
}

function withProvider(address: string): string {
  const domain = domainOf(address);
  if (PROVIDERS.includes(domain)) return address;
  const meant = PROVIDERS.find(
    (provider) => provider[0] === domain[0] && provider.length > 8 && slipsBetween(domain, provider) === 1,
  );
  return meant ? address.slice(0, -domain.length) + meant : address;
}
