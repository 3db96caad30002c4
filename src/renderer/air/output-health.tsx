import { CircleCheck, MonitorOff, MonitorPlay, TriangleAlert } from 'lucide-react';
import { useId } from 'react';
import { age, plural } from '../text/format.ts';
import { useAir, useOutputs } from './air-state.ts';

/** A dead output looks like an idle one, so the header always says how many answer. */
export function OutputStatus() {
  const id = useId();
  const isLive = useAir()?.mode === 'live';
  const { health = [], nowMs = 0 } = useOutputs() ?? {};
  const live = health.filter(({ kind }) => kind !== 'rehearsal');
  const down = live.filter(({ ok }) => !ok);
  const lastMs = down[0]?.lastContactMs;
  const Icon = live.length > down.length ? MonitorPlay : MonitorOff;
  const summary = down.length > 0 ? `${down.length} of ${live.length} down` : plural(live.length, 'output');
  return (
    <>
      <button
        type="button"
        className="status figure"
        data-tone={down.length > 0 || (isLive && live.length === 0) ? 'warning' : undefined}
        title="The health of the outputs"
        popoverTarget={id}
      >
        <Icon />
        <b>{live.length > 0 ? summary : health.some(({ ok }) => ok) ? 'No live output' : 'No output'}</b>
        {lastMs !== undefined && age(nowMs - lastMs)}
      </button>
      <div id={id} className="status-popover" popover="auto">
        <OutputList />
      </div>
    </>
  );
}

export function OutputList() {
  const { health = [], nowMs = 0 } = useOutputs() ?? {};
  if (health.length === 0) return <p className="note">No overlay, feed reader or CasparCG server is connected.</p>;
  return (
    <ul className="output-health">
      {health.map(({ name, ok, problem, lastContactMs }) => (
        <li key={name} className="row" data-ok={ok}>
          {ok ? <CircleCheck aria-label="Working" /> : <TriangleAlert aria-label="Not working" />}
          <span>
            <b>{name}</b> {problem}
          </span>
          <span className="note figure push" style={{ flex: 'none' }}>
            {lastContactMs === undefined ? 'never heard' : `heard ${age(nowMs - lastContactMs)} ago`}
          </span>
        </li>
      ))}
    </ul>
  );
}
