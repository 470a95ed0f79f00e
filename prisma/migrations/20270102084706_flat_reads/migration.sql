-- CreateTable
CREATE TABLE "DiskTotal" (
    "at" TIMESTAMP(3) NOT NULL,
    "use" JSONB NOT NULL,

    CONSTRAINT "DiskTotal_pkey" PRIMARY KEY ("at")
);

-- CreateIndex
CREATE INDEX "Ticket_ownerId_state_id_idx" ON "Ticket"("ownerId", "state", "id");

-- CreateIndex
CREATE INDEX "Ticket_runnerId_state_id_idx" ON "Ticket"("runnerId", "state", "id");

-- CreateIndex
CREATE INDEX "Sweep_runnerId_id_idx" ON "Sweep"("runnerId", "id");
