-- AlterTable
ALTER TABLE "Scoring" ADD COLUMN     "parameters" JSON;
