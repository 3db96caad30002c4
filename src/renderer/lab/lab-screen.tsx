import './lab.css';
import { useMutation } from '@tanstack/react-query';
import { FileText, FlaskConical, RefreshCw } from 'lucide-react';
import { useEffect } from 'react';
import { call } from '../core/connection.ts';
import { goTo } from '../core/navigation.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { queryClient } from '../core/query-client.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Empty } from '../ui/placeholder.tsx';
import { saveText } from '../ui/save-file.ts';
import { useStore } from '../ui/store.ts';
import { Tabs } from '../ui/tabs.tsx';
import { toastError } from '../ui/toast.tsx';
import { DataView } from './data/data-view.tsx';
import { labView } from './lab-state.ts';
import { ModelsView } from './models/models-view.tsx';
import { PostsView } from './posts/posts-view.tsx';
import { isLabQuery, refreshLab } from './refresh.ts';
import { TeachView } from './teach/teach-view.tsx';
import { JobProgress } from './train/job-status.tsx';
import { TrainView } from './train/train-view.tsx';
import { WhatIfView } from './what-if/what-if-view.tsx';

const TABS = [
  ['posts', 'Posts'],
  ['what-if', 'What if'],
  ['data', 'Data'],
  ['models', 'Models'],
  ['teach', 'Teach'],
  ['train', 'Train'],
] as const;

const OF_A_MATCH = { posts: PostsView, 'what-if': WhatIfView, data: DataView, teach: TeachView };

/** The Lab's views hold still while posts arrive, so each visit must start from fresh answers. */
const forgetAnswers = () => queryClient.removeQueries({ predicate: isLabQuery, type: 'inactive' });

export function LabScreen() {
  const matchId = useOpenMatchId();
  const view = useStore(labView);
  useEffect(() => () => void setTimeout(forgetAnswers), []);
  return (
    <div className="lab">
      <div className="lab-bar row">
        <h1>Lab</h1>
        <Tabs label="Lab views" value={view} options={TABS} onChange={labView.set} />
        <JobProgress />
        <IconButton className="push" icon={RefreshCw} label="Bring in new posts and scores" onClick={refreshLab} />
        {matchId && <ReportButton matchId={matchId} />}
      </div>
      <View key={matchId} view={view} matchId={matchId} />
    </div>
  );
}

function View({ view, matchId }: { view: (typeof TABS)[number][0]; matchId?: number }) {
  if (view === 'models') return <ModelsView matchId={matchId} />;
  if (view === 'train') return <TrainView matchId={matchId} />;
  const OfMatch = OF_A_MATCH[view];
  if (matchId) return <OfMatch matchId={matchId} />;
  return (
    <Empty
      icon={FlaskConical}
      title="No match is open"
      action={<Button onClick={() => goTo('matches')}>Matches</Button>}
    >
      This view studies the posts of the open match.
    </Empty>
  );
}

function ReportButton({ matchId }: { matchId: number }) {
  const save = useMutation({
    mutationFn: () => call('lab/report', { matchId }),
    onSuccess: ({ html }) => saveText(`touchline-${matchId}-report.html`, 'text/html', [html]),
    onError: toastError,
  });
  return (
    <Button icon={FileText} disabled={save.isPending} onClick={() => save.mutate()}>
      {save.isPending ? 'Writing the report…' : 'Match report'}
    </Button>
  );
}
