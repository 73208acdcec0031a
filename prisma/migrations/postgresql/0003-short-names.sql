-- 0.1.0 took names of any length, and boards and the history show them whole.
UPDATE "Scoring" SET "system" = substr("system", 1, 500) WHERE length("system") > 500;
UPDATE "Scoring" SET "reasoner" = substr("reasoner", 1, 500) WHERE length("reasoner") > 500;
UPDATE "Scoring" SET "organization" = substr("organization", 1, 500) WHERE length("organization") > 500;
UPDATE "TrackSummary" SET "judge" = substr("judge", 1, 500) WHERE length("judge") > 500;
UPDATE "TrackSummary" SET "mode" = substr("mode", 1, 500) WHERE length("mode") > 500;
UPDATE "Act" SET "summary" = substr("summary", 1, 4000) || '…' WHERE length("summary") > 4000;
