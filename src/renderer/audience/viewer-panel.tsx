import { axisY, dot } from '@observablehq/plot';
import { UserX } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { AudienceId, ViewerView } from '../../shared/contract/audience.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { LOCAL_ZONE, dayOf, percent, plural, timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { SuggestField } from '../ui/suggest-field.tsx';
import { Chart, SERIES } from '../ui/plot.tsx';
import { toast } from '../ui/toast.tsx';
import { Panel } from './panel.tsx';
import type { Namer } from './topic-names.ts';

const OUTCOMES = ['Engaged', 'Shown only'];

export function ViewerPanel({ audience, nameOf }: { audience: AudienceId; nameOf: Namer }) {
  const [typed, setTyped] = useState<string>();
  const viewers = useCore('audience/viewers', { audience, prefix: typed }, { keepPrevious: true }).data?.viewers ?? [];
  if (typed === undefined && viewers[0]) setTyped(viewers[0]);
  const viewer = typed?.trim();
  const view = useCore('audience/viewer', viewer ? { audience, viewer } : undefined, { keepPrevious: true }).data;
  const simulated = audience === 'simulation';
  return (
    <Panel
      wide
      title="One viewer"
      about="Their latest periods, and the topics that they would be shown next."
      simulated={simulated}
    >
      <div className="audience-viewer">
        {view && view.history.length > 0 ? (
          <History history={view.history} nameOf={nameOf} />
        ) : (
          <p className="note">This viewer has no history, so they get the audience’s slate.</p>
        )}
        <div className="stack">
          <SuggestField label="Viewer" suggestions={viewers} maxLength={200} value={typed ?? ''} onChange={setTyped} />
          <table className="audience-table">
            <thead>
              <tr>
                <th>Next slate</th>
                <th className="figure">Chance</th>
              </tr>
            </thead>
            <tbody>
              {view?.slate.map(({ topic, chance }) => (
                <tr key={topic}>
                  <td>{nameOf(topic)}</td>
                  <td className="figure">{percent(chance)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {!simulated && viewer && <Erase viewer={viewer} />}
        </div>
      </div>
    </Panel>
  );
}

function History({ history, nameOf }: { history: ViewerView['history']; nameOf: Namer }) {
  const options = useMemo(() => {
    const dots = history.flatMap(({ atMs, shown, engaged }) =>
      Array.from(new Set([...shown, ...engaged]), (topic) => ({
        at: new Date(atMs),
        topic: nameOf(topic),
        outcome: OUTCOMES[engaged.includes(topic) ? 0 : 1],
      })),
    );
    return {
      height: 20 * new Set(dots.map(({ topic }) => topic)).size + 55,
      marginTop: 0,
      marginLeft: 170,
      marginBottom: 55,
      x: {
        type: 'time' as const,
        label: `Start of the period (${LOCAL_ZONE})`,
        inset: 12,
        ticks: 5,
        tickFormat: (at: Date) => `${timeOfDay(+at)}\n${dayOf(+at)}`,
      },
      y: { label: null, grid: true },
      color: { domain: OUTCOMES, range: [SERIES[0], 'var(--ink-faint)'] },
      symbol: { domain: OUTCOMES, range: ['circle', 'times'], legend: true },
      marks: [
        axisY({ tickSize: 0, textOverflow: 'ellipsis', lineWidth: 13 }),
        dot(dots, { x: 'at', y: 'topic', symbol: 'outcome', stroke: 'outcome', strokeWidth: 2, r: 4 }),
      ],
    };
  }, [history, nameOf]);
  return <Chart label="The topics that this viewer was shown, and engaged with, in each period" options={options} />;
}

function Erase({ viewer }: { viewer: string }) {
  const [isAsking, setAsking] = useState(false);
  const erase = useCommand('audience/erase', { inline: true });
  const onSuccess = ({ erased }: { erased: number }) => {
    setAsking(false);
    toast({ message: `Erased ${plural(erased, 'event')}.` });
  };
  return (
    <div>
      <Button small icon={UserX} onClick={() => setAsking(true)}>
        Erase this viewer
      </Button>
      {isAsking && (
        <Dialog
          title={`Erase ${viewer}?`}
          submit={{ label: 'Erase', tone: 'danger', run: () => erase.mutate({ viewer }, { onSuccess }) }}
          error={erase.error}
          onClose={() => setAsking(false)}
        >
          Their impressions and engagements go from every match. This cannot be undone.
        </Dialog>
      )}
    </div>
  );
}
