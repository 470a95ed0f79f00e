-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "TokenKind" AS ENUM ('api', 'session', 'sign_in', 'runner');

-- CreateEnum
CREATE TYPE "CodeHostKind" AS ENUM ('github', 'git');

-- CreateEnum
CREATE TYPE "SecretScope" AS ENUM ('setup', 'run');

-- CreateEnum
CREATE TYPE "TicketState" AS ENUM ('backlog', 'queued', 'running', 'needs_input', 'in_review', 'failed', 'merged', 'declined', 'cancelled');

-- CreateEnum
CREATE TYPE "Priority" AS ENUM ('urgent', 'high', 'normal', 'low');

-- CreateEnum
CREATE TYPE "TicketBase" AS ENUM ('remote', 'local');

-- CreateEnum
CREATE TYPE "RunReason" AS ENUM ('first', 'reply', 'review', 'checks', 'conflict', 'retry');

-- CreateEnum
CREATE TYPE "PullStep" AS ENUM ('open', 'close');

-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('queued', 'running', 'ended');

-- CreateEnum
CREATE TYPE "MessageState" AS ENUM ('undelivered', 'delivered', 'answered');

-- CreateTable
CREATE TABLE "Token" (
    "hash" TEXT NOT NULL,
    "kind" "TokenKind" NOT NULL,
    "subject" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Runner" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT NOT NULL DEFAULT '',
    "platform" TEXT NOT NULL DEFAULT '',
    "slots" INTEGER NOT NULL DEFAULT 0,
    "diagnoses" JSONB NOT NULL DEFAULT '[]',
    "storage" JSONB,

    CONSTRAINT "Runner_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "folder" TEXT NOT NULL,
    "keyPrefix" TEXT NOT NULL,
    "lastNumber" INTEGER NOT NULL DEFAULT 0,
    "remote" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "codeHost" "CodeHostKind" NOT NULL,
    "apiUrl" TEXT,
    "sealedToken" TEXT,
    "settings" JSONB NOT NULL DEFAULT '{}',
    "runnerId" TEXT,
    "checkout" TEXT,
    "checkoutRunnerId" TEXT,
    "isRemoved" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Secret" (
    "projectId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "scope" "SecretScope" NOT NULL,
    "sealedValue" TEXT NOT NULL,

    CONSTRAINT "Secret_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateTable
CREATE TABLE "Ticket" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "projectId" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "state" "TicketState" NOT NULL,
    "priority" "Priority" NOT NULL,
    "agent" JSONB,
    "base" "TicketBase" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "runnerId" TEXT,
    "lane" TEXT,
    "nextReason" "RunReason" NOT NULL DEFAULT 'first',
    "publishOnly" BOOLEAN NOT NULL DEFAULT false,
    "hasStarted" BOOLEAN NOT NULL DEFAULT false,
    "branch" TEXT,
    "head" TEXT,
    "reviewedHead" TEXT,
    "answer" TEXT,
    "error" JSONB,
    "findings" JSONB NOT NULL DEFAULT '[]',
    "approved" JSONB NOT NULL DEFAULT '[]',
    "costUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "pullRequest" JSONB,
    "mergedHead" TEXT,
    "unpublished" JSONB,
    "pullStep" "PullStep",
    "pullAttempts" INTEGER NOT NULL DEFAULT 0,
    "pullRetryAt" TIMESTAMP(3),
    "pullWaiting" JSONB,
    "stoppedAtPull" BOOLEAN NOT NULL DEFAULT false,
    "followed" BOOLEAN,

    CONSTRAINT "Ticket_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "ticketId" INTEGER NOT NULL,
    "runnerId" TEXT NOT NULL,
    "slot" INTEGER NOT NULL,
    "reason" "RunReason" NOT NULL,
    "publishOnly" BOOLEAN NOT NULL,
    "state" "RunState" NOT NULL DEFAULT 'queued',
    "attempt" INTEGER NOT NULL DEFAULT 1,
    "losses" INTEGER NOT NULL DEFAULT 0,
    "stopping" BOOLEAN NOT NULL DEFAULT false,
    "phase" TEXT,
    "waiting" JSONB,
    "start" JSONB,
    "checks" JSONB NOT NULL DEFAULT '[]',
    "costUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "startedAt" TIMESTAMP(3),
    "freshAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),
    "liveTicketId" INTEGER,
    "liveSlot" INTEGER,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StateChange" (
    "id" SERIAL NOT NULL,
    "ticketId" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "from" "TicketState",
    "to" "TicketState" NOT NULL,
    "note" TEXT,

    CONSTRAINT "StateChange_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Message" (
    "id" SERIAL NOT NULL,
    "ticketId" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "state" "MessageState" NOT NULL DEFAULT 'undelivered',

    CONSTRAINT "Message_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TranscriptBatch" (
    "ticketId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "bytes" INTEGER NOT NULL,
    "events" TEXT NOT NULL,
    "runId" TEXT,
    "attempt" INTEGER,
    "from" INTEGER,

    CONSTRAINT "TranscriptBatch_pkey" PRIMARY KEY ("ticketId","position")
);

-- CreateTable
CREATE TABLE "Worktree" (
    "runnerId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "isArchive" BOOLEAN NOT NULL,
    "ticket" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "report" JSONB NOT NULL,

    CONSTRAINT "Worktree_pkey" PRIMARY KEY ("runnerId","path")
);

-- CreateTable
CREATE TABLE "Sweep" (
    "id" SERIAL NOT NULL,
    "runnerId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "report" JSONB NOT NULL,

    CONSTRAINT "Sweep_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DiskSample" (
    "runnerId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "use" JSONB NOT NULL,

    CONSTRAINT "DiskSample_pkey" PRIMARY KEY ("runnerId","at")
);

-- CreateIndex
CREATE UNIQUE INDEX "Runner_name_key" ON "Runner"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Project_name_key" ON "Project"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Project_folder_key" ON "Project"("folder");

-- CreateIndex
CREATE UNIQUE INDEX "Project_keyPrefix_key" ON "Project"("keyPrefix");

-- CreateIndex
CREATE UNIQUE INDEX "Ticket_key_key" ON "Ticket"("key");

-- CreateIndex
CREATE INDEX "Ticket_lane_priority_id_idx" ON "Ticket"("lane", "priority", "id");

-- CreateIndex
CREATE INDEX "Ticket_state_id_idx" ON "Ticket"("state", "id");

-- CreateIndex
CREATE INDEX "Ticket_projectId_state_id_idx" ON "Ticket"("projectId", "state", "id");

-- CreateIndex
CREATE INDEX "Ticket_pullStep_idx" ON "Ticket"("pullStep");

-- CreateIndex
CREATE INDEX "Ticket_followed_idx" ON "Ticket"("followed");

-- CreateIndex
CREATE UNIQUE INDEX "Run_liveTicketId_key" ON "Run"("liveTicketId");

-- CreateIndex
CREATE INDEX "Run_ticketId_createdAt_idx" ON "Run"("ticketId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_runnerId_freshAt_idx" ON "Run"("runnerId", "freshAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_liveSlot_runnerId_key" ON "Run"("liveSlot", "runnerId");

-- CreateIndex
CREATE INDEX "StateChange_ticketId_id_idx" ON "StateChange"("ticketId", "id");

-- CreateIndex
CREATE INDEX "Message_ticketId_id_idx" ON "Message"("ticketId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "TranscriptBatch_runId_attempt_from_key" ON "TranscriptBatch"("runId", "attempt", "from");

-- CreateIndex
CREATE INDEX "Worktree_ticket_idx" ON "Worktree"("ticket");

-- CreateIndex
CREATE INDEX "Worktree_isArchive_project_idx" ON "Worktree"("isArchive", "project");

-- CreateIndex
CREATE INDEX "Sweep_at_idx" ON "Sweep"("at");

-- AddForeignKey
ALTER TABLE "Secret" ADD CONSTRAINT "Secret_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_runnerId_fkey" FOREIGN KEY ("runnerId") REFERENCES "Runner"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_runnerId_fkey" FOREIGN KEY ("runnerId") REFERENCES "Runner"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_liveTicketId_fkey" FOREIGN KEY ("liveTicketId") REFERENCES "Ticket"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StateChange" ADD CONSTRAINT "StateChange_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Message" ADD CONSTRAINT "Message_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TranscriptBatch" ADD CONSTRAINT "TranscriptBatch_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Worktree" ADD CONSTRAINT "Worktree_runnerId_fkey" FOREIGN KEY ("runnerId") REFERENCES "Runner"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sweep" ADD CONSTRAINT "Sweep_runnerId_fkey" FOREIGN KEY ("runnerId") REFERENCES "Runner"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DiskSample" ADD CONSTRAINT "DiskSample_runnerId_fkey" FOREIGN KEY ("runnerId") REFERENCES "Runner"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
