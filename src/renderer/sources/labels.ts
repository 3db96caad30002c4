import { CircleCheck, CircleOff, LoaderCircle, type LucideIcon, OctagonAlert, Radio, RotateCw } from 'lucide-react';
import type { SourceHealth } from '../../shared/contract/sources.ts';

interface StateLook {
  label: string;
  icon: LucideIcon;
  tone: 'plain' | 'accent' | 'warning' | 'danger';
}

export const STATE_LOOKS: Record<SourceHealth['state'], StateLook> = {
  off: { label: 'Off', icon: CircleOff, tone: 'plain' },
  connecting: { label: 'Connecting', icon: LoaderCircle, tone: 'plain' },
  live: { label: 'Live', icon: Radio, tone: 'accent' },
  retrying: { label: 'Retrying', icon: RotateCw, tone: 'warning' },
  blocked: { label: 'Stopped', icon: OctagonAlert, tone: 'danger' },
  finished: { label: 'Finished', icon: CircleCheck, tone: 'plain' },
};

const usd = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  trailingZeroDisplay: 'stripIfInteger',
});

export const dollars = (value: number) => usd.format(value);
export const perSecond = (rate: number) => `${rate >= 10 || rate === 0 ? Math.round(rate) : rate.toFixed(1)}/s`;
