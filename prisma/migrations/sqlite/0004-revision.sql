-- The mark in "_revision" changes with every commit that can change what a page shows. Caches are kept under it.
-- A new session and a run's progress leave it alone, since they come often and outdate nothing that is cached.
-- Prisma's schema cannot hold triggers, so this file is not generated.
-- A later migration that rebuilds one of these tables drops its triggers, and must create them again.

CREATE TABLE "_revision" ("mark" TEXT NOT NULL);
INSERT INTO "_revision" VALUES (hex(randomblob(12)));

CREATE TRIGGER "User_insert_revises" AFTER INSERT ON "User"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "User_update_revises" AFTER UPDATE ON "User"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "User_delete_revises" AFTER DELETE ON "User"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "Session_update_revises" AFTER UPDATE ON "Session"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Session_delete_revises" AFTER DELETE ON "Session"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "SiteBenchmark_insert_revises" AFTER INSERT ON "SiteBenchmark"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "SiteBenchmark_update_revises" AFTER UPDATE ON "SiteBenchmark"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "SiteBenchmark_delete_revises" AFTER DELETE ON "SiteBenchmark"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "KeyVersion_insert_revises" AFTER INSERT ON "KeyVersion"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "KeyVersion_update_revises" AFTER UPDATE ON "KeyVersion"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "KeyVersion_delete_revises" AFTER DELETE ON "KeyVersion"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "Upload_insert_revises" AFTER INSERT ON "Upload"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Upload_update_revises" AFTER UPDATE ON "Upload"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Upload_delete_revises" AFTER DELETE ON "Upload"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "Run_insert_revises" AFTER INSERT ON "Run"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Run_update_revises" AFTER UPDATE ON "Run" WHEN NEW."recordsRead" <= OLD."recordsRead" OR NEW."status" <> OLD."status"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Run_delete_revises" AFTER DELETE ON "Run"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "Scoring_insert_revises" AFTER INSERT ON "Scoring"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Scoring_update_revises" AFTER UPDATE ON "Scoring"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Scoring_delete_revises" AFTER DELETE ON "Scoring"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "TaskNote_insert_revises" AFTER INSERT ON "TaskNote"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "TaskNote_update_revises" AFTER UPDATE ON "TaskNote"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "TaskNote_delete_revises" AFTER DELETE ON "TaskNote"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "BoardSnapshot_insert_revises" AFTER INSERT ON "BoardSnapshot"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "BoardSnapshot_update_revises" AFTER UPDATE ON "BoardSnapshot"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "BoardSnapshot_delete_revises" AFTER DELETE ON "BoardSnapshot"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "Act_insert_revises" AFTER INSERT ON "Act"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Act_update_revises" AFTER UPDATE ON "Act"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Act_delete_revises" AFTER DELETE ON "Act"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;

CREATE TRIGGER "Setting_insert_revises" AFTER INSERT ON "Setting"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Setting_update_revises" AFTER UPDATE ON "Setting"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
CREATE TRIGGER "Setting_delete_revises" AFTER DELETE ON "Setting"
  BEGIN UPDATE "_revision" SET "mark" = hex(randomblob(12)); END;
