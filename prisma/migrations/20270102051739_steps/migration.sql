-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "asking" JSONB,
ADD COLUMN     "automaticRounds" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "ci" JSONB,
ADD COLUMN     "wantsPlan" BOOLEAN;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "marks" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Message" ADD COLUMN     "answer" TEXT,
ADD COLUMN     "cause" TEXT,
ADD COLUMN     "isAnswerOwed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "place" JSONB,
ADD COLUMN     "reason" "RunReason" NOT NULL DEFAULT 'reply';

-- CreateTable
CREATE TABLE "Dossier" (
    "ticketId" INTEGER NOT NULL,
    "plan" JSONB,
    "evidence" JSONB,

    CONSTRAINT "Dossier_pkey" PRIMARY KEY ("ticketId")
);

-- CreateTable
CREATE TABLE "Screenshot" (
    "ticketId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Screenshot_pkey" PRIMARY KEY ("ticketId","name")
);

-- CreateIndex
CREATE UNIQUE INDEX "Message_ticketId_cause_key" ON "Message"("ticketId", "cause");

-- AddForeignKey
ALTER TABLE "Dossier" ADD CONSTRAINT "Dossier_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Screenshot" ADD CONSTRAINT "Screenshot_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket"("id") ON DELETE CASCADE ON UPDATE CASCADE;
