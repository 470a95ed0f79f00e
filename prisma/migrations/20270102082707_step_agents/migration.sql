-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "stepAgents" JSONB;
