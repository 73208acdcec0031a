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
