-- A board has a mark of its own, so that a change outdates only the boards that it touches.
-- "board" is "benchmark/track", or "benchmark" for all of its tracks together, or "*" for what every board depends on.
-- "ownerId" is empty, except in the mark of what only that user sees: their runs that were never published.

CREATE TABLE "_board_revision" (
  "board" TEXT NOT NULL,
  "ownerId" TEXT NOT NULL,
  "mark" TEXT NOT NULL,
  PRIMARY KEY ("board", "ownerId")
);
INSERT INTO "_board_revision" VALUES ('*', '', gen_random_uuid());

CREATE FUNCTION "revise_boards"() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  boards TEXT[] := ARRAY['*'];
  audience TEXT := '';
BEGIN
  IF TG_TABLE_NAME = 'Run' AND TG_OP = 'UPDATE' THEN
    -- Earlier scorings count too, since the run may just have left their boards, and permanent links show them.
    boards := ARRAY(
      SELECT coalesce("benchmark", '') FROM "Scoring" WHERE "runId" = NEW."id"
      UNION
      SELECT coalesce("benchmark", '') || '/' || "track" FROM "TrackSummary"
      WHERE "scoringId" IN (SELECT "id" FROM "Scoring" WHERE "runId" = NEW."id")
    );
    IF coalesce(OLD."publishedAt", NEW."publishedAt") IS NULL THEN audience := NEW."ownerId"; END IF;
  ELSIF TG_TABLE_NAME = 'Scoring' AND TG_OP = 'DELETE' THEN
    boards := ARRAY[coalesce(OLD."benchmark", '')];
  ELSIF TG_TABLE_NAME = 'TrackSummary' THEN
    boards := ARRAY[coalesce(OLD."benchmark", '') || '/' || OLD."track"];
  END IF;
  -- Transactions take turns here, so two that mark the same boards in different orders cannot deadlock.
  PERFORM FROM "_revision" FOR UPDATE;
  -- A transaction has one mark, so it writes a board's row once, however many runs it changes.
  INSERT INTO "_board_revision" SELECT unnest(boards), audience, txid_current() || ' ' || extract(epoch FROM now())
  ON CONFLICT ("board", "ownerId") DO UPDATE SET "mark" = excluded."mark"
  WHERE "_board_revision"."mark" <> excluded."mark";
  RETURN NULL;
END $$;

-- A restore starts by emptying every table.
CREATE TRIGGER "truncate_revises_boards" AFTER TRUNCATE ON "Run" EXECUTE FUNCTION "revise_boards"();

CREATE CONSTRAINT TRIGGER "revises_boards" AFTER UPDATE ON "Run" INITIALLY DEFERRED FOR EACH ROW
  WHEN (NEW."recordsRead" <= OLD."recordsRead" OR NEW."status" <> OLD."status") EXECUTE FUNCTION "revise_boards"();
-- A board of abstention reads packs, and did without one that has now been mended.
CREATE CONSTRAINT TRIGGER "revises_boards" AFTER UPDATE OF "packSha256", "packFault" OR DELETE ON "Scoring"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise_boards"();
CREATE CONSTRAINT TRIGGER "revises_boards" AFTER DELETE ON "TrackSummary"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise_boards"();
CREATE CONSTRAINT TRIGGER "revises_boards" AFTER INSERT OR UPDATE OR DELETE ON "SiteBenchmark"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise_boards"();
CREATE CONSTRAINT TRIGGER "revises_boards" AFTER INSERT OR UPDATE OR DELETE ON "KeyVersion"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise_boards"();
