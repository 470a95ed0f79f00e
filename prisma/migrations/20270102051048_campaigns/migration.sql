-- CreateEnum
CREATE TYPE "Blocking" AS ENUM ('open', 'dropped', 'asked');

-- CreateEnum
CREATE TYPE "BlockerStatus" AS ENUM ('open', 'done', 'dropped');

-- CreateEnum
CREATE TYPE "CampaignState" AS ENUM ('open', 'merged', 'declined');

-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "allowOverlap" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "blocking" "Blocking",
ADD COLUMN     "campaignBranch" TEXT,
ADD COLUMN     "campaignName" TEXT,
ADD COLUMN     "conflicts" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "hasNews" BOOLEAN,
ADD COLUMN     "paths" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "plannedPaths" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "syncsCampaign" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "waitTopic" TEXT;

-- CreateTable
CREATE TABLE "Wait" (
    "topic" TEXT NOT NULL,
    "problem" JSONB NOT NULL,
    "until" TIMESTAMP(3),

    CONSTRAINT "Wait_pkey" PRIMARY KEY ("topic")
);

-- CreateTable
CREATE TABLE "Blocker" (
    "id" SERIAL NOT NULL,
    "ticketId" INTEGER NOT NULL,
    "blockerId" INTEGER,
    "key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "url" TEXT,
    "status" "BlockerStatus" NOT NULL,
    "isExternal" BOOLEAN NOT NULL,
    "isFromTracker" BOOLEAN NOT NULL,
    "isWaived" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Blocker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Campaign" (
    "name" TEXT NOT NULL,
    "projectId" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "state" "CampaignState" NOT NULL DEFAULT 'open',
    "createdAt" TIMESTAMP(3) NOT NULL,
    "hasWork" BOOLEAN NOT NULL DEFAULT false,
    "pullRequest" JSONB,
    "pullDigest" TEXT,
    "isFollowed" BOOLEAN NOT NULL DEFAULT false,
    "head" TEXT,
    "error" JSONB,
    "conflict" JSONB,

    CONSTRAINT "Campaign_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "Blocker_blockerId_idx" ON "Blocker"("blockerId");

-- CreateIndex
CREATE UNIQUE INDEX "Blocker_ticketId_key_key" ON "Blocker"("ticketId", "key");

-- CreateIndex
CREATE INDEX "Campaign_isFollowed_idx" ON "Campaign"("isFollowed");

-- CreateIndex
CREATE INDEX "Ticket_waitTopic_priority_id_idx" ON "Ticket"("waitTopic", "priority", "id");

-- CreateIndex
CREATE INDEX "Ticket_campaignName_state_idx" ON "Ticket"("campaignName", "state");

-- CreateIndex
CREATE INDEX "Ticket_hasNews_idx" ON "Ticket"("hasNews");

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_campaignName_fkey" FOREIGN KEY ("campaignName") REFERENCES "Campaign"("name") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_waitTopic_fkey" FOREIGN KEY ("waitTopic") REFERENCES "Wait"("topic") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Blocker" ADD CONSTRAINT "Blocker_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Blocker" ADD CONSTRAINT "Blocker_blockerId_fkey" FOREIGN KEY ("blockerId") REFERENCES "Ticket"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Campaign" ADD CONSTRAINT "Campaign_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
