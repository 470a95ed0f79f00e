-- CreateEnum
CREATE TYPE "TrackerKind" AS ENUM ('github', 'gitlab', 'gitea', 'linear', 'jira', 'generic');

-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "externalKey" TEXT,
ADD COLUMN     "externalUrl" TEXT;

-- AlterTable
ALTER TABLE "StateChange" ADD COLUMN     "isUnread" BOOLEAN DEFAULT true;

-- AlterTable
ALTER TABLE "Message" ADD COLUMN     "source" TEXT;

-- CreateTable
CREATE TABLE "Tracker" (
    "id" TEXT NOT NULL,
    "projectId" INTEGER NOT NULL,
    "kind" "TrackerKind" NOT NULL,
    "settings" JSONB NOT NULL,
    "sealedToken" TEXT,
    "sealedSecret" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "watchedSince" TIMESTAMP(3) NOT NULL,
    "cursor" TIMESTAMP(3),
    "polledAt" TIMESTAMP(3),
    "problem" JSONB,
    "retryAt" TIMESTAMP(3),
    "refusedAt" TIMESTAMP(3),

    CONSTRAINT "Tracker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TrackedIssue" (
    "trackerId" TEXT NOT NULL,
    "issueId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "ticketId" INTEGER,
    "memory" JSONB NOT NULL,
    "snapshot" JSONB,
    "blockerKeys" TEXT[],
    "seenVersion" TIMESTAMP(3),
    "recheckAt" TIMESTAMP(3),
    "writeAt" TIMESTAMP(3),
    "writeAttempts" INTEGER NOT NULL DEFAULT 0,
    "writeProblem" JSONB,
    "commentId" TEXT,
    "commentHash" TEXT,
    "writtenState" TEXT,

    CONSTRAINT "TrackedIssue_pkey" PRIMARY KEY ("trackerId","issueId")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" SERIAL NOT NULL,
    "trackerId" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "isPolled" BOOLEAN NOT NULL DEFAULT false,
    "event" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "receivedAt" TIMESTAMP(3) NOT NULL,
    "copies" INTEGER NOT NULL DEFAULT 1,
    "dueAt" TIMESTAMP(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "outcome" TEXT,
    "detail" TEXT,
    "issueKey" TEXT,
    "ticketKey" TEXT,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Tracker_projectId_kind_key" ON "Tracker"("projectId", "kind");

-- CreateIndex
CREATE INDEX "TrackedIssue_ticketId_idx" ON "TrackedIssue"("ticketId");

-- CreateIndex
CREATE INDEX "TrackedIssue_trackerId_writeAt_idx" ON "TrackedIssue"("trackerId", "writeAt");

-- CreateIndex
CREATE INDEX "TrackedIssue_trackerId_recheckAt_idx" ON "TrackedIssue"("trackerId", "recheckAt");

-- CreateIndex
CREATE INDEX "Delivery_trackerId_id_idx" ON "Delivery"("trackerId", "id");

-- CreateIndex
CREATE INDEX "Delivery_trackerId_dueAt_idx" ON "Delivery"("trackerId", "dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_trackerId_identity_key" ON "Delivery"("trackerId", "identity");

-- CreateIndex
CREATE UNIQUE INDEX "Ticket_projectId_externalKey_key" ON "Ticket"("projectId", "externalKey");

-- CreateIndex
CREATE INDEX "StateChange_isUnread_id_idx" ON "StateChange"("isUnread", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Message_ticketId_source_key" ON "Message"("ticketId", "source");

-- AddForeignKey
ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TrackedIssue" ADD CONSTRAINT "TrackedIssue_trackerId_fkey" FOREIGN KEY ("trackerId") REFERENCES "Tracker"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TrackedIssue" ADD CONSTRAINT "TrackedIssue_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_trackerId_fkey" FOREIGN KEY ("trackerId") REFERENCES "Tracker"("id") ON DELETE CASCADE ON UPDATE CASCADE;
