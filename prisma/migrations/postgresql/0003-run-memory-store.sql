-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "memoryUploadId" TEXT;
