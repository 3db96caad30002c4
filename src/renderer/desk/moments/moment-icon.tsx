import './moment-icon.css';
import { ArrowLeftRight, Bookmark, RectangleVertical, Target, Tv } from 'lucide-react';
import type { MomentKind } from '../../../shared/match.ts';
import { Football } from '../../ui/football.tsx';

const SIGNS = {
  goal: <Football />,
  penalty: <Target />,
  'red-card': 'R',
  'yellow-card': <RectangleVertical />,
  substitution: <ArrowLeftRight />,
  var: <Tv />,
  'half-time': 'HT',
  'full-time': 'FT',
  'extra-time': 'ET',
  'shoot-out': 'P',
  other: <Bookmark />,
} satisfies Record<MomentKind, unknown>;

export const MomentIcon = ({ kind }: { kind: MomentKind }) => (
  <span className="moment-icon" data-kind={kind} aria-hidden>
    {SIGNS[kind]}
  </span>
);
