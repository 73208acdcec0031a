-- CreateIndex
CREATE INDEX "Upload_sha256_idx" ON "Upload"("sha256");

-- CreateIndex
CREATE INDEX "Upload_bytes_idx" ON "Upload"("bytes");

-- CreateIndex
CREATE INDEX "Run_createdAt_idx" ON "Run"("createdAt");

-- CreateIndex
CREATE INDEX "Scoring_benchmark_baseline_idx" ON "Scoring"("benchmark", "baseline");

-- CreateIndex
CREATE INDEX "Act_actorId_benchmark_idx" ON "Act"("actorId", "benchmark");
