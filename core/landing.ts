import { z } from "zod";

/**
 * What has become of an arrival. `accepted` has passed its checks, and waits for the rest of its batch. A `repeat` has
 * the bytes of the file's latest version.
 */
export const ARRIVAL_STATUSES = ["landed", "accepted", "raw", "repeat", "quarantined", "discarded"] as const;

export type ArrivalStatus = (typeof ARRIVAL_STATUSES)[number];

export const ARRIVAL_WAYS = ["upload", "api", "folder"] as const;

export type ArrivalWay = (typeof ARRIVAL_WAYS)[number];

/** A file of a watched folder that is not ready to land. */
export type Waiting = { readonly name: string; readonly reason: string };

export const SIGNATURE_HEADER = "Sluice-Signature";
export const SIGNATURE_SUFFIX = ".sig";
export const MARKER_SUFFIX = ".done";
export const MOST_SIGNATURE_BYTES = 4096;
export const DEFAULT_QUIET_SECONDS = 10;

export const landedName = z
  .string()
  .max(500, "A file's name can be at most 500 characters long")
  .refine(
    (name) => name.split("/").every((part) => /^[^.\\\p{Cc}\p{Cs}][^\\\p{Cc}\p{Cs}]*$/u.test(part)),
    "No part of a file's name can be empty, start with a dot, or hold a backslash or a control character",
  );
