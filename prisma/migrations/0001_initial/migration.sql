CREATE TABLE "Project" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "file" TEXT,
  "webhook" TEXT,
  "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "deletedAt" DATETIME
);
CREATE UNIQUE INDEX "Project_file_key" ON "Project" ("file");

CREATE TABLE "Revision" (
  "projectId" TEXT NOT NULL REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "number" INTEGER NOT NULL,
  "name" TEXT NOT NULL,
  "document" TEXT NOT NULL,
  "author" TEXT NOT NULL,
  "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY ("projectId", "number")
);

CREATE TABLE "Run" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "projectId" TEXT NOT NULL REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "revision" INTEGER NOT NULL,
  "request" TEXT NOT NULL,
  "trigger" TEXT NOT NULL,
  "startedBy" TEXT NOT NULL,
  "whole" BOOLEAN NOT NULL,
  "status" TEXT NOT NULL,
  "nudges" INTEGER NOT NULL DEFAULT 0,
  "notified" TEXT,
  "startedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "endedAt" DATETIME
);
CREATE INDEX "Run_projectId_startedAt_idx" ON "Run" ("projectId", "startedAt");
CREATE INDEX "Run_status_idx" ON "Run" ("status");
CREATE INDEX "Run_nudges_idx" ON "Run" ("nudges");

CREATE TABLE "NodeRun" (
  "runId" TEXT NOT NULL REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "node" TEXT NOT NULL,
  "identity" TEXT NOT NULL,
  "status" TEXT NOT NULL,
  "result" TEXT,
  "error" TEXT,
  "tasks" TEXT NOT NULL,
  "turns" INTEGER NOT NULL,
  "startedAt" DATETIME,
  "endedAt" DATETIME,
  PRIMARY KEY ("runId", "node")
);
CREATE INDEX "NodeRun_identity_idx" ON "NodeRun" ("identity");
CREATE INDEX "NodeRun_status_idx" ON "NodeRun" ("status");

CREATE TABLE "Event" (
  "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "runId" TEXT NOT NULL REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "node" TEXT,
  "kind" TEXT NOT NULL,
  "message" TEXT NOT NULL
);
CREATE INDEX "Event_runId_idx" ON "Event" ("runId");

CREATE TABLE "Decision" (
  "projectId" TEXT NOT NULL REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "node" TEXT NOT NULL,
  "question" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "subject" TEXT NOT NULL,
  "detail" TEXT NOT NULL,
  "answer" TEXT NOT NULL,
  "basis" TEXT,
  "decidedBy" TEXT NOT NULL,
  "decidedAt" DATETIME NOT NULL,
  "reused" TEXT,
  PRIMARY KEY ("projectId", "node", "question")
);
CREATE INDEX "Decision_kind_idx" ON "Decision" ("kind");

CREATE TABLE "Objection" (
  "against" TEXT NOT NULL PRIMARY KEY
);

CREATE TABLE "StatePointer" (
  "projectId" TEXT NOT NULL REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "node" TEXT NOT NULL,
  "digest" TEXT NOT NULL,
  PRIMARY KEY ("projectId", "node")
);

CREATE TABLE "Schedule" (
  "projectId" TEXT NOT NULL PRIMARY KEY REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "cron" TEXT NOT NULL,
  "timeZone" TEXT NOT NULL
);

CREATE TABLE "SavedSubnetwork" (
  "name" TEXT NOT NULL PRIMARY KEY,
  "node" TEXT NOT NULL,
  "savedAt" DATETIME NOT NULL
);

CREATE TABLE "TableNote" (
  "projectId" TEXT NOT NULL REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "table" TEXT NOT NULL,
  "column" TEXT NOT NULL,
  "description" TEXT NOT NULL,
  "tags" TEXT NOT NULL,
  "editedBy" TEXT NOT NULL,
  "editedAt" DATETIME NOT NULL,
  PRIMARY KEY ("projectId", "table", "column")
);

CREATE TABLE "LandingSource" (
  "name" TEXT NOT NULL PRIMARY KEY,
  "folder" TEXT,
  "quietSeconds" INTEGER NOT NULL,
  "needsMarker" BOOLEAN NOT NULL,
  "publicKey" TEXT,
  "fault" TEXT,
  "waiting" TEXT NOT NULL DEFAULT '[]'
);

CREATE TABLE "Arrival" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "source" TEXT NOT NULL REFERENCES "LandingSource" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
  "name" TEXT NOT NULL,
  "via" TEXT NOT NULL,
  "checksum" TEXT NOT NULL,
  "bytes" BIGINT NOT NULL,
  "signature" TEXT,
  "signedBy" TEXT,
  "sighting" TEXT,
  "status" TEXT NOT NULL,
  "reason" TEXT,
  "batch" TEXT,
  "arrivedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "takenAt" DATETIME
);
CREATE INDEX "Arrival_source_arrivedAt_idx" ON "Arrival" ("source", "arrivedAt");
CREATE INDEX "Arrival_status_idx" ON "Arrival" ("status");

CREATE TABLE "ArrivalTrigger" (
  "projectId" TEXT NOT NULL PRIMARY KEY REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "dueFor" TEXT
);

CREATE TABLE "ReadToken" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL,
  "hash" TEXT NOT NULL,
  "maskKey" TEXT NOT NULL,
  "grants" TEXT NOT NULL,
  "createdBy" TEXT NOT NULL,
  "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "revokedAt" DATETIME,
  "reads" INTEGER NOT NULL DEFAULT 0,
  "lastReadAt" DATETIME,
  "fault" TEXT
);
CREATE UNIQUE INDEX "ReadToken_hash_key" ON "ReadToken" ("hash");
