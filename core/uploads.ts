/** A path that starts with this prefix is among the files uploaded to the project. */
export const UPLOADS = "uploads:";
