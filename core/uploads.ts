/** A path that starts with this prefix is among the files uploaded to the project. */
export const UPLOADS = "uploads:";

export const MOST_UPLOAD_BYTES = 10 * 2 ** 30;

export const UPLOAD_TOO_LARGE = "An upload can be at most 10 GB. Put a larger file in the studio's folder instead.";

export const MOST_UPLOADS_AT_ONCE = 10_000;
