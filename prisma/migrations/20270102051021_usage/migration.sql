-- AlterTable
ALTER TABLE "Person" ADD COLUMN     "budgetUsd" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "model" TEXT,
ADD COLUMN     "tokens" JSONB NOT NULL DEFAULT '{"input":0,"cached":0,"output":0}';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "tokens" JSONB NOT NULL DEFAULT '{"input":0,"cached":0,"output":0}';

-- CreateTable
CREATE TABLE "MonthlyUsage" (
    "month" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "costUsd" DOUBLE PRECISION NOT NULL,
    "input" DOUBLE PRECISION NOT NULL,
    "cached" DOUBLE PRECISION NOT NULL,
    "output" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "MonthlyUsage_pkey" PRIMARY KEY ("month","project","personId")
);

-- CreateIndex
CREATE INDEX "MonthlyUsage_month_personId_idx" ON "MonthlyUsage"("month", "personId");
