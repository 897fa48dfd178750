import { fileURLToPath } from "node:url";

/**
 * A file of the installed package. This module is one folder below the package's root both as source and as a built
 * chunk. Never call it from code that Next bundles: webpack bakes the build machine's path into `import.meta.url`.
 */
export function installedFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
