-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "pushedPaths" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Campaign" ADD COLUMN     "behind" INTEGER NOT NULL DEFAULT 0;
