/** @type {import("next").NextConfig} */
export default {
  serverExternalPackages: [
    "@duckdb/node-api",
    "@prisma/adapter-better-sqlite3",
    "better-sqlite3",
    "mysql2",
    "pg",
    // Bundled, it no longer sees that zod can coerce the numbers in a query string.
    "trpc-to-openapi",
  ],
  // `npm run typecheck` does this once for all the source.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  poweredByHeader: false,
  // Loopback is faster than gzip.
  compress: false,
  devIndicators: false,
  agentRules: false,
};
