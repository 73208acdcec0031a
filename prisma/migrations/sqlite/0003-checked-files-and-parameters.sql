-- AlterTable
ALTER TABLE "KeyVersion" ADD COLUMN "errata" JSONB;

-- AlterTable
ALTER TABLE "TaskNote" ADD COLUMN "scoringId" TEXT;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Scoring" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "scorerVersion" INTEGER NOT NULL,
    "benchmark" TEXT,
    "namedBenchmark" TEXT,
    "system" TEXT NOT NULL,
    "reasoner" TEXT,
    "baseline" TEXT,
    "organization" TEXT,
    "synthetic" BOOLEAN NOT NULL,
    "hiddenKey" BOOLEAN NOT NULL,
    "manifest" JSONB NOT NULL,
    "report" JSONB NOT NULL,
    "declared" JSONB,
    "packId" TEXT,
    "packSha256" TEXT,
    "packBytes" BIGINT NOT NULL DEFAULT 0,
    "indexBytes" BIGINT NOT NULL DEFAULT 0,
    "packFault" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Scoring_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Scoring" ("baseline", "benchmark", "createdAt", "hiddenKey", "id", "manifest", "namedBenchmark", "organization", "reasoner", "report", "runId", "scorerVersion", "synthetic", "system") SELECT "baseline", "benchmark", "createdAt", "hiddenKey", "id", "manifest", "namedBenchmark", "organization", "reasoner", "report", "runId", "scorerVersion", "synthetic", "system" FROM "Scoring";
DROP TABLE "Scoring";
ALTER TABLE "new_Scoring" RENAME TO "Scoring";
CREATE INDEX "Scoring_runId_idx" ON "Scoring"("runId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- A run that was superseded by one that has since left the boards goes back on them.
UPDATE "Run" SET "supersededById" = NULL WHERE "supersededById" IN
  (SELECT "id" FROM "Run" WHERE "withdrawnAt" IS NOT NULL OR "hiddenAt" IS NOT NULL);

-- Withdrawing was said to close a run's traces, so a link that was made before the withdrawal is revoked.
UPDATE "Run" SET "shareToken" = NULL WHERE "withdrawnAt" IS NOT NULL AND NOT EXISTS
  (SELECT 1 FROM "Act" WHERE "Act"."runId" = "Run"."id" AND "Act"."kind" = 'shared' AND "Act"."at" > "Run"."withdrawnAt");

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_JudgeJob" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL DEFAULT 'verdicts',
    "benchmark" TEXT NOT NULL,
    "track" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "calls" INTEGER NOT NULL,
    "answered" INTEGER NOT NULL DEFAULT 0,
    "unanswered" INTEGER NOT NULL DEFAULT 0,
    "failure" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);
INSERT INTO "new_JudgeJob" ("answered", "benchmark", "calls", "createdAt", "failure", "id", "model", "status", "track", "unanswered", "updatedAt") SELECT "answered", "benchmark", "calls", "createdAt", "failure", "id", "model", "status", "track", "unanswered", "updatedAt" FROM "JudgeJob";
DROP TABLE "JudgeJob";
ALTER TABLE "new_JudgeJob" RENAME TO "JudgeJob";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN "memoryUploadId" TEXT;

-- 0.1.0 took names of any length, and boards and the history show them whole.
UPDATE "Scoring" SET "system" = substr("system", 1, 500) WHERE length("system") > 500;
UPDATE "Scoring" SET "reasoner" = substr("reasoner", 1, 500) WHERE length("reasoner") > 500;
UPDATE "Scoring" SET "organization" = substr("organization", 1, 500) WHERE length("organization") > 500;
UPDATE "TrackSummary" SET "judge" = substr("judge", 1, 500) WHERE length("judge") > 500;
UPDATE "TrackSummary" SET "mode" = substr("mode", 1, 500) WHERE length("mode") > 500;
UPDATE "Act" SET "summary" = substr("summary", 1, 4000) || '…' WHERE length("summary") > 4000;

-- AlterTable
ALTER TABLE "Scoring" ADD COLUMN "parameters" JSONB;
