import { Ban, type LucideIcon, Scale, ShieldCheck } from 'lucide-react';
import type { ComponentProps } from 'react';
import type { ReferralState, ReferredPost } from '../../shared/contract/referrals.ts';
import { useCore } from '../core/use-core.ts';
import { Badge } from '../ui/badge.tsx';

const LOOKS: Record<ReferralState, { label: string; icon: LucideIcon; tone: ComponentProps<typeof Badge>['tone'] }> = {
  waiting: { label: 'Referred', icon: Scale, tone: 'warning' },
  cleared: { label: 'Cleared', icon: ShieldCheck, tone: 'accent' },
  refused: { label: 'Refused', icon: Ban, tone: 'danger' },
};

export const useHasReviewer = () => useCore('me', {}).data?.hasReviewer === true;

export const useReferrals = () => useCore('referrals', {}).data?.referrals ?? [];

export const useReferral = (postId: string) => useReferrals().find(({ post }) => post.id === postId);

export function ReferralBadge({ referral: { state, question, answer } }: { referral: ReferredPost }) {
  const { label, icon, tone } = LOOKS[state];
  const { by, note } = (state !== 'waiting' && answer) || question;
  return (
    <Badge tone={tone} icon={icon} title={`${by}: ${note}`}>
      {label}
    </Badge>
  );
}
