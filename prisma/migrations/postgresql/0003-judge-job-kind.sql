-- CreateEnum
CREATE TYPE "JudgeJobKind" AS ENUM ('verdicts', 'opinions');

-- AlterTable
ALTER TABLE "JudgeJob" ADD COLUMN     "kind" "JudgeJobKind" NOT NULL DEFAULT 'verdicts';
