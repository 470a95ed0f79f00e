import type { Campaign } from '@slipway/contract/api/campaigns';
import { Badge } from '../../components/badge.tsx';

export function CampaignBadge({ campaign: { state, progress, error, conflict } }: { campaign: Campaign }) {
  if (state === 'merged') return <Badge tone="merged">Merged</Badge>;
  if (state === 'declined') return <Badge>Declined</Badge>;
  if (error || conflict || progress.needsPerson > 0) return <Badge tone="warn">Needs you</Badge>;
  const isReady = progress.total > 0 && progress.merged === progress.total;
  return isReady ? <Badge tone="good">Ready to merge</Badge> : <Badge tone="accent">Open</Badge>;
}
