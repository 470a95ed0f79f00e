-- CreateEnum
CREATE TYPE "RunnerMode" AS ENUM ('active', 'paused', 'draining', 'removed');

-- DropIndex
DROP INDEX "Ticket_lane_priority_id_idx";

-- AlterTable
ALTER TABLE "Runner" ADD COLUMN     "invitedFor" JSONB,
ADD COLUMN     "isAway" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "mode" "RunnerMode" NOT NULL DEFAULT 'active',
ADD COLUMN     "offer" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "ownerId" TEXT,
ADD COLUMN     "seenAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "repositoryAgent" TEXT;

-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "firstRunId" TEXT,
ADD COLUMN     "needs" TEXT NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "agent" TEXT,
ADD COLUMN     "liveProjectId" INTEGER,
ADD COLUMN     "liveSeat" INTEGER;

-- CreateTable
CREATE TABLE "RunnerInvite" (
    "hash" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "projects" JSONB,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "RunnerInvite_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "Ticket_lane_needs_priority_id_idx" ON "Ticket"("lane", "needs", "priority", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Run_liveProjectId_liveSeat_key" ON "Run"("liveProjectId", "liveSeat");

-- AddForeignKey
ALTER TABLE "RunnerInvite" ADD CONSTRAINT "RunnerInvite_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Runner" ADD CONSTRAINT "Runner_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;
