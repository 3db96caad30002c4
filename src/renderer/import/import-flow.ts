import type { ImportSummary } from '../../shared/contract/files.ts';
import type { Match } from '../../shared/match.ts';
import { call, pathOf } from '../core/connection.ts';
import { plural } from '../text/format.ts';
import { createStore } from '../ui/store.ts';
import { toast } from '../ui/toast.tsx';
import { type ImportForm, firstForm, requestOf } from './import-form.ts';
import { type Batch, type KnownFile, planImport } from './plan-import.ts';

export type ImportStep =
  | { step: 'working'; title: string }
  | { step: 'fixtures'; fixtures: Match[] }
  /** After a refusal it is asked again, with the `refused` form, so that the user can put it right. */
  | { step: 'asking'; batch: Batch; form: ImportForm; refused?: Error; answer(form?: ImportForm): void }
  | { step: 'doubting'; doubts: string[]; answer(anyway?: boolean): void }
  | { step: 'done'; title: string; summaries: ImportSummary[]; errors: string[] };

export const importStep = createStore<ImportStep | undefined>(undefined);

/** Closes the summary if it tells of posts that have since been removed. */
export function closeSummaryIf(isOutdated: (summary: ImportSummary) => boolean) {
  const shown = importStep.get();
  if (shown?.step === 'done' && shown.summaries.some(isOutdated)) importStep.set(undefined);
}

export const titleOf = (files: { name: string }[]) =>
  files.length === 1 ? files[0]!.name : plural(files.length, 'file');

/** Takes any mix of posts and match files to the core, and asks only what the files leave open. */
export async function importFiles(files: File[], matchId?: number) {
  const running = importStep.get();
  if (running && running.step !== 'done') return toast({ tone: 'warning', message: 'Let this import finish first.' });
  const title = titleOf(files);
  const summaries: ImportSummary[] = [];
  const errors: string[] = [];
  const failed = (error: Error) => void errors.push(error.message);

  importStep.set({ step: 'working', title });
  const known = (await Promise.all(files.map((file) => recognise(file).catch(failed)))).filter(
    (file) => file !== undefined,
  );
  const batches = planImport(known);
  if (batches.length === 0 && errors.length === 0) {
    return importStep.set({ step: 'fixtures', fixtures: known.flatMap((file) => file.fixtures ?? []) });
  }
  for (const batch of batches) {
    const summary = await importBatch(batch, matchId).catch(failed);
    if (summary) summaries.push(summary);
    if (summary?.cancelled) break;
  }
  importStep.set(summaries.length + errors.length > 0 ? { step: 'done', title, summaries, errors } : undefined);
}

async function recognise(file: File): Promise<KnownFile> {
  const known = { name: file.name, path: await pathOf(file) };
  // A refusal here only means that it is not a match file.
  const fixtures = await call('fixtures', { path: known.path }).catch(() => undefined);
  if (fixtures) return { ...known, fixtures: fixtures.matches };
  const table = await call('import/preview', { path: known.path });
  return { ...known, columns: table.preview?.columns };
}

async function importBatch(batch: Batch, matchId?: number): Promise<ImportSummary | undefined> {
  const working: ImportStep = { step: 'working', title: titleOf(batch.files) };
  const run = async (form: ImportForm): Promise<ImportSummary | undefined> => {
    const request = requestOf(batch, form);
    importStep.set(working);
    const { doubts } = await call('import/check', request);
    const isMeant =
      doubts.length === 0 ||
      (await new Promise<boolean | undefined>((answer) => importStep.set({ step: 'doubting', doubts, answer })));
    if (!isMeant) return isMeant === false ? ask(form) : undefined;
    importStep.set(working);
    return call('import', { ...request, isChecked: true });
  };
  const ask = async (form: ImportForm, refused?: Error): Promise<ImportSummary | undefined> => {
    const answered = await new Promise<ImportForm | undefined>((answer) =>
      importStep.set({ step: 'asking', batch, form, refused, answer }),
    );
    return answered && run(answered).catch((error: Error) => ask(answered, error));
  };
  const form = firstForm(batch, matchId);
  return !batch.isTable && (matchId || form.fixture) ? run(form) : ask(form);
}
