-- CreateTable
CREATE TABLE "Checkpoint" (
    "id" TEXT NOT NULL,
    "ticketId" INTEGER NOT NULL,
    "runnerId" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "isWhole" BOOLEAN NOT NULL DEFAULT false,
    "pieces" INTEGER NOT NULL DEFAULT 0,
    "sealedManifest" BYTEA,

    CONSTRAINT "Checkpoint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckpointPiece" (
    "checkpointId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "CheckpointPiece_pkey" PRIMARY KEY ("checkpointId","index")
);

-- CreateIndex
CREATE UNIQUE INDEX "Checkpoint_ticketId_isWhole_key" ON "Checkpoint"("ticketId", "isWhole");

-- AddForeignKey
ALTER TABLE "Checkpoint" ADD CONSTRAINT "Checkpoint_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckpointPiece" ADD CONSTRAINT "CheckpointPiece_checkpointId_fkey" FOREIGN KEY ("checkpointId") REFERENCES "Checkpoint"("id") ON DELETE CASCADE ON UPDATE CASCADE;
