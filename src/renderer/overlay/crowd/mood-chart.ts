import type { MoodChart } from '../../../shared/crowd.ts';
import type { Side } from '../../../shared/match.ts';
import { element, words } from '../elements.ts';

/** A calm match is not stretched to look like a wild one. */
const LEAST_RANGE = { positive: 0.3, negative: 0.15 };
const HEADROOM = 1.1;
/** A goal's tag, in pixels. */
const TAG = { bare: 50, character: 12 };

function svg(name: string, attributes: Record<string, string>, ...children: Element[]) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

function at(along: number, made: HTMLElement) {
  made.style.left = `${100 * along}%`;
  return made;
}

/** The unbroken stretches of a line. x runs from 0 to 1, and y is minus the mood, since SVG counts downwards. */
function stretchesOf(moods: (number | null)[]) {
  const stretches: [x: number, y: number][][] = [[]];
  for (const [step, mood] of moods.entries()) {
    if (mood === null) stretches.push([]);
    else stretches.at(-1)!.push([step / (moods.length - 1), -mood]);
  }
  return stretches.filter((points) => points.length > 1);
}

function plot(moods: (number | null)[], range: typeof LEAST_RANGE) {
  const stretches = stretchesOf(moods);
  const area = stretches.map((points) => `M${points[0]![0]},0 L${points.join(' ')} V0 Z`).join('');
  const line = stretches.map((points) => `M${points.join(' ')}`).join('');
  // The whole shape is drawn in each part, which clips it to its own sign.
  const part = (mood: keyof typeof range, top: number) =>
    svg(
      'svg',
      {
        class: mood,
        viewBox: `0 ${top} 1 ${range[mood]}`,
        preserveAspectRatio: 'none',
        height: `${(100 * range[mood]) / (range.positive + range.negative)}%`,
      },
      svg('path', { class: 'area', d: area }),
      svg('path', { class: 'trace', d: line }),
    );
  return element('plot', part('positive', -range.positive), part('negative', 0));
}

/** Goals that came too close together for a tag each share one. Every tag stays inside the chart. */
function tagsOf(goals: MoodChart['goals'], chartWidth: number) {
  function tagOf(group: typeof goals) {
    const label = group.map(({ minute }) => minute).join(' \u2009');
    const half = (TAG.bare + TAG.character * label.length) / chartWidth / 2;
    const middle = (group[0]!.along + group.at(-1)!.along) / 2;
    return { group, label, half, along: Math.min(1 - half, Math.max(half, middle)) };
  }
  const tags: ReturnType<typeof tagOf>[] = [];
  for (const goal of goals) {
    let tag = tagOf([goal]);
    while (tags.length > 0 && tags.at(-1)!.along + tags.at(-1)!.half > tag.along - tag.half)
      tag = tagOf([...tags.pop()!.group, ...tag.group]);
    tags.push(tag);
  }
  return tags.map(({ along, label }) => at(along, element('goal', element('ball', '⚽'), label)));
}

/** A lane for each side, on one scale. A goal's line crosses both, and its tag is in the lane of the side that scored. */
export function drawMood({ teams, moods, goals, ticks }: MoodChart, chartWidth: number) {
  const all = [...moods.home, ...moods.away].map((mood) => mood ?? 0);
  const range = {
    positive: HEADROOM * Math.max(LEAST_RANGE.positive, ...all),
    negative: HEADROOM * Math.max(LEAST_RANGE.negative, ...all.map((mood) => -mood)),
  };
  function lane(side: Side) {
    const scored = goals.filter((goal) => goal.side === side);
    const field = element(
      'field',
      ...goals.map((goal) => at(goal.along, element(goal.side === side ? 'mark scored' : 'mark'))),
      moods[side].length > 0
        ? plot(moods[side], range)
        : element('silent', element('note', 'Too few fans posting to say')),
      ...tagsOf(scored, chartWidth),
    );
    return element('lane', words('fans', `${teams[side]} fans`), field);
  }
  const axis = element('axis', ...ticks.map(({ along, label }) => at(along, element('tick', label))));
  return element('chart', lane('home'), lane('away'), axis);
}
