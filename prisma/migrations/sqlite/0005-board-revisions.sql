-- A board has a mark of its own, so that a change outdates only the boards that it touches.
-- "board" is "benchmark/track", or "benchmark" for all of its tracks together, or "*" for what every board depends on.
-- "ownerId" is empty, except in the mark of what only that user sees: their runs that were never published.
-- The first trigger reads "Scoring" and "TrackSummary", so a migration that rebuilds one must drop it beforehand.

CREATE TABLE "_board_revision" (
  "board" TEXT NOT NULL,
  "ownerId" TEXT NOT NULL,
  "mark" TEXT NOT NULL,
  PRIMARY KEY ("board", "ownerId")
);
INSERT INTO "_board_revision" VALUES ('*', '', hex(randomblob(12)));

-- Earlier scorings count too, since the run may just have left their boards, and permanent links show them.
CREATE TRIGGER "Run_update_revises_boards" AFTER UPDATE ON "Run"
WHEN NEW."recordsRead" <= OLD."recordsRead" OR NEW."status" <> OLD."status"
BEGIN
  INSERT INTO "_board_revision"
  SELECT "board", iif(coalesce(OLD."publishedAt", NEW."publishedAt") IS NULL, NEW."ownerId", ''), hex(randomblob(12))
  FROM (
    SELECT coalesce("benchmark", '') AS "board" FROM "Scoring" WHERE "runId" = NEW."id"
    UNION
    SELECT coalesce("benchmark", '') || '/' || "track" FROM "TrackSummary"
    WHERE "scoringId" IN (SELECT "id" FROM "Scoring" WHERE "runId" = NEW."id")
  ) WHERE true ON CONFLICT DO UPDATE SET "mark" = excluded."mark";
END;

CREATE TRIGGER "Scoring_delete_revises_boards" AFTER DELETE ON "Scoring"
BEGIN
  INSERT INTO "_board_revision" VALUES (coalesce(OLD."benchmark", ''), '', hex(randomblob(12)))
  ON CONFLICT DO UPDATE SET "mark" = excluded."mark";
END;

CREATE TRIGGER "TrackSummary_delete_revises_boards" AFTER DELETE ON "TrackSummary"
BEGIN
  INSERT INTO "_board_revision" VALUES (coalesce(OLD."benchmark", '') || '/' || OLD."track", '', hex(randomblob(12)))
  ON CONFLICT DO UPDATE SET "mark" = excluded."mark";
END;

-- Only a restore adds a run that has been scored already.
CREATE TRIGGER "Run_insert_revises_boards" AFTER INSERT ON "Run" WHEN NEW."currentId" IS NOT NULL
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;

-- A board of abstention reads packs, and did without one that has now been mended.
CREATE TRIGGER "Scoring_update_revises_boards" AFTER UPDATE OF "packSha256", "packFault" ON "Scoring"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;

CREATE TRIGGER "SiteBenchmark_insert_revises_boards" AFTER INSERT ON "SiteBenchmark"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;
CREATE TRIGGER "SiteBenchmark_update_revises_boards" AFTER UPDATE ON "SiteBenchmark"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;
CREATE TRIGGER "SiteBenchmark_delete_revises_boards" AFTER DELETE ON "SiteBenchmark"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;

CREATE TRIGGER "KeyVersion_insert_revises_boards" AFTER INSERT ON "KeyVersion"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;
CREATE TRIGGER "KeyVersion_update_revises_boards" AFTER UPDATE ON "KeyVersion"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;
CREATE TRIGGER "KeyVersion_delete_revises_boards" AFTER DELETE ON "KeyVersion"
  BEGIN UPDATE "_board_revision" SET "mark" = hex(randomblob(12)) WHERE "board" = '*'; END;
