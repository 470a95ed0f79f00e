-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "activity" TEXT;
