import type { CSSProperties } from 'react';
import type { Explanation, Measure } from '../../../shared/lab.ts';
import { plural } from '../../text/format.ts';
import { createStore, useStore } from '../../ui/store.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { effectOf } from '../figures.ts';

const MEASURES = [
  ['engagement', 'Likes'],
  ['toxicity', 'Toxicity'],
  ['sentiment', 'Mood'],
] as const;

const UNITS: Record<Measure, string> = {
  engagement: 'predicted likes + 1',
  toxicity: 'toxicity, in points',
  sentiment: 'mood, from −1 to 1',
};

/** Smaller effects are not drawn, and the colours never make one of under `FULL` look strong. */
const [FAINT, FULL] = [0.01, 0.12];

const shownMeasure = createStore<Measure>('engagement');

export function Effects({ explanation }: { explanation: Explanation }) {
  const { post, outcome, unmeasured, lane } = explanation;
  const measure = useStore(shownMeasure);
  const words = explanation.words.map((word) => ({ ...word, ...effectOf(measure, outcome, word.without) }));
  const features = explanation.features
    .map((feature) => ({ ...feature, ...effectOf(measure, outcome, feature.without) }))
    .filter(({ size }) => Math.abs(size) >= FAINT / 4)
    .toSorted((a, b) => Math.abs(b.size) - Math.abs(a.size));
  function shading(size: number, among: { size: number }[]) {
    const strength = Math.abs(size) / Math.max(FULL, ...among.map((other) => Math.abs(other.size)));
    return { 'data-way': size > 0 ? 'up' : 'down', style: { '--strength': strength } as CSSProperties };
  }
  return (
    <section className="block" aria-label="Measured effects">
      <div className="row">
        <h3 className="eyebrow">Measured effects</h3>
        <div className="push">
          <Tabs label="Score to explain" value={measure} options={MEASURES} onChange={shownMeasure.set} />
        </div>
      </div>
      <p className="effect-text" dir="auto">
        {words.map(({ from, to, size, text }) => (
          <span key={from} title={text} {...(Math.abs(size) >= FAINT && shading(size, words))}>
            <span>{post.text.slice(from, to)}</span>
            <small className="figure">{Math.abs(size) >= FAINT && text}</small>
          </span>
        ))}
        {unmeasured > 0 && <span className="note">and {plural(unmeasured, 'word')} not measured</span>}
      </p>
      {features.length > 0 && (
        <ul className="effect-bars">
          {features.map(({ name, value, typical, size, text }) => (
            <li key={name} {...shading(size, features)}>
              <span>
                {name}{' '}
                <span className="note">
                  {value} vs {typical}
                </span>
              </span>
              <i />
              <b className="figure">{text}</b>
            </li>
          ))}
        </ul>
      )}
      <p className="note">
        What each adds to {UNITS[measure]}: the {lane} lane rescored the post without the word, or with the match’s
        typical value.
      </p>
    </section>
  );
}
