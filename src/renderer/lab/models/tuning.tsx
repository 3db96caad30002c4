import type { ModelList } from '../../../shared/lab-training.ts';
import { Button } from '../../ui/button.tsx';
import { Panel } from '../../ui/panel.tsx';
import { decimal } from '../figures.ts';
import { labView } from '../lab-state.ts';
import { Key, Figures, Lacking } from '../panel-parts.tsx';
import { CURVE_COLOURS, LossCurve } from './loss-curve.tsx';

type Tunings = ModelList['tunings'];

export function Tuning({ tunings }: { tunings: Tunings }) {
  return (
    <Panel
      title="Frozen against tuned encoder"
      about="The same tasks, on the encoder as it was downloaded and after fine-tuning."
      actions={<Button onClick={() => labView.set('train')}>Fine-tune in Train</Button>}
    >
      {tunings.length === 0 && <Lacking>No model uses a fine-tuned encoder yet.</Lacking>}
      {tunings.map(({ encoder, losses, figures, curve }) => (
        <div key={encoder} className="lab-grid">
          <Paired title="Validation loss, lower is better" rows={losses} />
          {figures.length > 0 && <Paired title="Test figure" rows={figures} />}
          <div>
            <LossCurve name={encoder} curve={curve} />
            <Key colours={CURVE_COLOURS} />
          </div>
        </div>
      ))}
    </Panel>
  );
}

function Paired({ title, rows }: { title: string; rows: Tunings[number]['losses'] }) {
  return (
    <div>
      <Figures
        label={title}
        headings={[title, 'Frozen', 'Tuned']}
        rows={rows.map(({ name, frozen, tuned }) => [name, decimal(frozen), decimal(tuned)])}
      />
    </div>
  );
}
