import './as-run.css';
import { Download, ScrollText } from 'lucide-react';
import { useState } from 'react';
import type { Mode } from '../../shared/air.ts';
import { asRunWords } from '../../shared/as-run-words.ts';
import type { AsRunEntry, AsRunFilter } from '../../shared/contract/as-run.ts';
import { call } from '../core/connection.ts';
import { useRemembered } from '../core/desk-memory.ts';
import { useCore } from '../core/use-core.ts';
import { LOCAL_ZONE } from '../text/format.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Choice, Select } from '../ui/field.tsx';
import { Page } from '../ui/page.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';
import { saveText } from '../ui/save-file.ts';
import { toastError } from '../ui/toast.tsx';

const PAGE = 200;
const MOST = 5000;
const MODES = [
  ['', 'Live and rehearsal'],
  ['live', 'Live'],
  ['rehearsal', 'Rehearsal'],
] as const;
const wordsOf = asRunWords();

async function download(filter: AsRunFilter) {
  const { csv } = await call('as-run/csv', filter);
  saveText(`as-run-${new Date().toISOString().slice(0, 10)}.csv`, 'text/csv', [csv]);
}

export function AsRunScreen() {
  const [filter, setFilter] = useRemembered<AsRunFilter>('as-run filter', {
    search: '',
    airOnly: false,
    timeZone: LOCAL_ZONE,
  });
  const [limit, setLimit] = useState(PAGE);
  const log = useCore('as-run', { ...filter, limit }, { keepPrevious: true });
  const exportButton = (
    <Button icon={Download} onClick={() => download(filter).catch(toastError)}>
      Export CSV
    </Button>
  );
  return (
    <Page
      title="As-run log"
      lead="What aired, who took it and where it went. No line can be changed or removed."
      actions={exportButton}
    >
      <div className="as-run-filters row">
        <input
          className="input"
          type="search"
          aria-label="Search the log"
          placeholder="Search by words, handle, id, hash or desk"
          maxLength={200}
          value={filter.search}
          onChange={({ target }) => setFilter({ ...filter, search: target.value })}
        />
        <Select<Mode | ''>
          bare
          label="Mode"
          value={filter.mode ?? ''}
          options={MODES}
          onChange={(mode) => setFilter({ ...filter, mode: mode || undefined })}
        />
        <Choice
          label="Leave out decisions"
          checked={filter.airOnly}
          onChange={(airOnly) => setFilter({ ...filter, airOnly })}
        />
      </div>
      {!log.data && <Unanswered query={log} what="the log" />}
      {log.data?.entries.length === 0 && (
        <Empty icon={ScrollText} title="No lines">
          Each approval, take and clear is written here as it happens.
        </Empty>
      )}
      {log.data && log.data.entries.length > 0 && <Lines entries={log.data.entries} />}
      {log.data?.hasMore && limit < MOST && <Button onClick={() => setLimit(limit + PAGE)}>Show earlier lines</Button>}
    </Page>
  );
}

function Lines({ entries }: { entries: AsRunEntry[] }) {
  return (
    <table className="as-run">
      <thead>
        <tr className="eyebrow">
          {['When', 'What', 'Post', 'By', 'Outputs'].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <Line key={entry.id} entry={entry} />
        ))}
      </tbody>
    </table>
  );
}

function Line({ entry }: { entry: AsRunEntry }) {
  const { mode, detail, postId, hash, handle, text, by, outputs } = entry;
  const { time, day, action, lostText } = wordsOf(entry);
  return (
    <tr>
      <td className="figure">
        {time}
        <p className="note">{day}</p>
      </td>
      <td>
        <b>{action}</b> <Badge tone={mode === 'live' ? 'danger' : 'plain'}>{mode}</Badge>
        <p className="note">{detail}</p>
      </td>
      <td>
        {postId && (
          <>
            <p dir="auto">
              <b>{handle}</b> {text || <i>{lostText}</i>}
            </p>
            <p className="note figure" title={hash}>
              {postId} · {hash.slice(0, 12)}
            </p>
          </>
        )}
      </td>
      <td>{by}</td>
      <td>{outputs}</td>
    </tr>
  );
}
