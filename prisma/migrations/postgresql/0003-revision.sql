-- The mark in "_revision" changes with every commit that can change what a page shows. Caches are kept under it.
-- A new session and a run's progress leave it alone, since they come often and outdate nothing that is cached.
-- Prisma's schema cannot hold triggers, so this file is not generated.
-- They wait for the commit, so that the mark is the last row that a transaction locks, and it causes no deadlock.

CREATE TABLE "_revision" ("mark" TEXT NOT NULL PRIMARY KEY);
INSERT INTO "_revision" VALUES (gen_random_uuid());

CREATE FUNCTION "revise"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- Once is enough for a transaction, however many rows it changes.
  IF current_setting('memboard.revised', true) IS DISTINCT FROM 'yes' THEN
    PERFORM set_config('memboard.revised', 'yes', true);
    UPDATE "_revision" SET "mark" = gen_random_uuid();
  END IF;
  RETURN NULL;
END $$;

-- A restore starts by emptying every table.
CREATE TRIGGER "truncate_revises" AFTER TRUNCATE ON "Run" EXECUTE FUNCTION "revise"();

CREATE CONSTRAINT TRIGGER "update_revises" AFTER UPDATE ON "Run" INITIALLY DEFERRED FOR EACH ROW
  WHEN (NEW."recordsRead" <= OLD."recordsRead" OR NEW."status" <> OLD."status") EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "User"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER UPDATE OR DELETE ON "Session"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "SiteBenchmark"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "KeyVersion"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "Upload"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR DELETE ON "Run"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "Scoring"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "TaskNote"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "BoardSnapshot"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "Act"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
CREATE CONSTRAINT TRIGGER "revises" AFTER INSERT OR UPDATE OR DELETE ON "Setting"
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "revise"();
