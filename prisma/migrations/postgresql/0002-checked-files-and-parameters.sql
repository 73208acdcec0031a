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

-- CreateEnum
CREATE TYPE "JudgeJobKind" AS ENUM ('verdicts', 'opinions');

-- AlterTable
ALTER TABLE "JudgeJob" ADD COLUMN     "kind" "JudgeJobKind" NOT NULL DEFAULT 'verdicts';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "memoryUploadId" TEXT;

-- 0.1.0 took names of any length, and boards and the history show them whole.
UPDATE "Scoring" SET "system" = substr("system", 1, 500) WHERE length("system") > 500;
UPDATE "Scoring" SET "reasoner" = substr("reasoner", 1, 500) WHERE length("reasoner") > 500;
UPDATE "Scoring" SET "organization" = substr("organization", 1, 500) WHERE length("organization") > 500;
UPDATE "TrackSummary" SET "judge" = substr("judge", 1, 500) WHERE length("judge") > 500;
UPDATE "TrackSummary" SET "mode" = substr("mode", 1, 500) WHERE length("mode") > 500;
UPDATE "Act" SET "summary" = substr("summary", 1, 4000) || '…' WHERE length("summary") > 4000;

-- AlterTable
ALTER TABLE "Scoring" ADD COLUMN     "parameters" JSON;
