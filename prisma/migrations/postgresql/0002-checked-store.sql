-- AlterTable
ALTER TABLE "KeyVersion" ADD COLUMN     "errata" JSON;

-- AlterTable
ALTER TABLE "Scoring" ADD COLUMN     "declared" JSON,
ADD COLUMN     "indexBytes" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "packBytes" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN     "packFault" TEXT,
ADD COLUMN     "packId" TEXT,
ADD COLUMN     "packSha256" TEXT;

-- AlterTable
ALTER TABLE "TaskNote" ADD COLUMN     "scoringId" TEXT;

-- A run that was superseded by one that has since left the boards goes back on them.
UPDATE "Run" SET "supersededById" = NULL WHERE "supersededById" IN
  (SELECT "id" FROM "Run" WHERE "withdrawnAt" IS NOT NULL OR "hiddenAt" IS NOT NULL);

-- Withdrawing was said to close a run's traces, so a link that was made before the withdrawal is revoked.
UPDATE "Run" SET "shareToken" = NULL WHERE "withdrawnAt" IS NOT NULL AND NOT EXISTS
  (SELECT 1 FROM "Act" WHERE "Act"."runId" = "Run"."id" AND "Act"."kind" = 'shared' AND "Act"."at" > "Run"."withdrawnAt");
