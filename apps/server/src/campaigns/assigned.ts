import { Prisma } from '@slipway/store/database';

/**
 * An assignment's `campaign`, for the row `ticket`. A blocker that merged outside the campaign left its work on the
 * target, which the campaign's branch may be too old to have.
 */
export const ASSIGNED_CAMPAIGN = Prisma.sql`(
  SELECT json_build_object('branch', campaign.branch, 'hasWork', "hasWork", 'takesTarget', CASE
    WHEN ticket."reviewedHead" IS NOT NULL THEN NULL
    WHEN ticket."syncsCampaign" THEN 'task'
    WHEN EXISTS (
      SELECT FROM "Blocker" link JOIN "Ticket" blocker ON blocker.id = link."blockerId"
      WHERE link."ticketId" = ticket.id AND link.status = 'done' AND blocker."projectId" = campaign."projectId"
        AND blocker."campaignName" IS DISTINCT FROM campaign.name
        AND (blocker."updatedAt" > campaign."createdAt" OR blocker."campaignName" IS NOT NULL)
    ) THEN 'blocker'
  END) FROM "Campaign" campaign WHERE name = ticket."campaignName"
)`;
