export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json | undefined };

/** The SHA-256 of some bytes, in hexadecimal. It names an artifact or a cache entry. */
export type Digest = string;
