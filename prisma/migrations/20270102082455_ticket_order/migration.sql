-- CreateIndex
CREATE INDEX "Ticket_state_updatedAt_id_idx" ON "Ticket"("state", "updatedAt", "id");
