CREATE TABLE "Person" (
  "key" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL,
  "role" TEXT NOT NULL,
  "tokenHash" TEXT NOT NULL,
  "issuedAt" DATETIME NOT NULL,
  "revokedAt" DATETIME,
  "lastSeenAt" DATETIME
);
CREATE UNIQUE INDEX "Person_tokenHash_key" ON "Person" ("tokenHash");

CREATE TABLE "Session" (
  "hash" TEXT NOT NULL PRIMARY KEY,
  "tokenHash" TEXT NOT NULL,
  "expiresAt" DATETIME NOT NULL
);

CREATE TABLE "AuditEntry" (
  "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "person" TEXT NOT NULL,
  "deed" TEXT NOT NULL
);
