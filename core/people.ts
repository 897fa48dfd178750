import { z } from "zod";

export const ROLES = ["admin", "member", "monitor"] as const;

export type Role = (typeof ROLES)[number];

/** Who a request comes from. */
export interface Visitor {
  /** The name that goes on what they do. */
  readonly person: string;
  readonly role: Role;
}

export const personName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.,'’@ -]{0,63}$/u, "A name is up to 64 letters, digits, spaces and _ . , ' @ -")
  .transform((name) => name.replace(/ +/g, " "));

export const SIGN_IN_PATH = "/sign-in";
export const SIGN_OUT_PATH = "/sign-out";
