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
