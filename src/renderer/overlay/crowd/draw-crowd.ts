import { type Shape, box } from '../../../shared/air-layout.ts';
import { type Crowd, crowdMatch, crowdTitle } from '../../../shared/crowd.ts';
import { count } from '../../text/format.ts';
import { type Drawn, type Fitted, element, words } from '../elements.ts';
import { drawPlayers, drawPoll } from './bars.ts';
import { drawMood } from './mood-chart.ts';

/** The panel's inner width, as `crowd.css` sets it. */
const WIDTHS: Record<Shape, number> = { wide: 1432, square: 864, tall: 864 };

const key = (kind: string, label: string) => element('key', element(`swatch ${kind}`), label);

function legendOf(crowd: Crowd) {
  if (crowd.kind === 'poll')
    return [crowd.isOpen ? element('state open', 'Live count') : element('state', 'Final result')];
  const middle = crowd.kind === 'players' ? [key('neutral', 'Neutral')] : [];
  return [key('positive', 'Positive'), ...middle, key('negative', 'Negative')];
}

/** Every graphic of the crowd says how many authors were counted. */
export function drawCrowd(crowd: Crowd, shape: Shape): Drawn {
  const width = WIDTHS[shape];
  const heading = words('heading', crowdTitle(crowd))!;
  const match = words('fixture', crowdMatch(crowd))!;
  const fitted: Fitted[] = [
    [heading, shape === 'tall' ? box(width, 280, 76, 40) : box(width, 116, 62, 36)],
    [match, box(width, 48, 34, 22)],
  ];
  const body =
    crowd.kind === 'mood'
      ? drawMood(crowd, width)
      : crowd.kind === 'players'
        ? drawPlayers(crowd, shape === 'tall' ? 520 : 0.28 * width, fitted)
        : drawPoll(crowd, width, fitted);
  const basis = `From posts by ${count(crowd.voices)} fans`;
  const foot = element('foot', ...legendOf(crowd), element('basis', basis));
  return { panel: element('panel', element('head', match, heading), body, foot), fitted };
}
