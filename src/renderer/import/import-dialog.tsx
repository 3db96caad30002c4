import { useState } from 'react';
import { chosenScreen } from '../core/navigation.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { useCore } from '../core/use-core.ts';
import { FixturePicker } from '../fixtures/fixture-picker.tsx';
import { MatchNames } from '../fixtures/match-names.tsx';
import { datedTitle } from '../text/labels.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Choice, Select } from '../ui/field.tsx';
import { Unanswered } from '../ui/placeholder.tsx';
import { ColumnMapping } from './column-mapping.tsx';
import { type ImportStep, titleOf } from './import-flow.ts';
import type { ImportForm } from './import-form.ts';

type Target = readonly [ImportForm['target'], string];

export function ImportDialog({
  asking: { batch, refused, answer, ...asking },
}: {
  asking: ImportStep & { step: 'asking' };
}) {
  const stored = useCore('matches', {}).data?.matches.filter(({ kind }) => kind === 'real') ?? [];
  const openId = useOpenMatchId();
  const [form, setForm] = useState((): ImportForm => {
    // Posts dropped on the desk are most likely about its match.
    const onDesk = chosenScreen.get() === 'desk' && stored.find(({ id }) => id === openId);
    return onDesk && !refused && asking.form.target === 'names'
      ? { ...asking.form, target: `${onDesk.id}` }
      : asking.form;
  });
  const change = (part: Partial<ImportForm>) => setForm({ ...form, ...part });
  const table = useCore(
    'import/preview',
    batch.isTable ? { path: batch.files[0]!.path, mapping: form.mapping } : undefined,
    { keepPrevious: true, once: true },
  );
  const preview = table.data?.preview;
  const targets: Target[] = [
    ...(batch.fixtures.length > 0 ? [['fixture', 'A match from the match file'] as const] : []),
    ['names', 'A new match'],
    ...stored.map(({ id, match }): Target => [`${id}`, datedTitle(match)]),
    ['hours', 'Whichever stored matches were on at the time'],
  ];
  const disabled = (form.target === 'fixture' && !form.fixture) || preview?.problem !== undefined;
  return (
    <Dialog
      title={`Import ${titleOf(batch.files)}`}
      size={batch.isTable ? 'wide' : 'narrow'}
      submit={{ label: 'Import', run: () => answer(form), disabled }}
      error={refused}
      onClose={() => answer()}
    >
      <div className={batch.isTable ? 'import-target' : 'stack'}>
        <Select
          label="These posts are about"
          value={form.target}
          options={targets}
          onChange={(target) => change({ target })}
        />
        {form.target === 'names' && <MatchNames names={form.names} onChange={(names) => change({ names })} />}
        {form.target === 'fixture' && (
          <FixturePicker fixtures={batch.fixtures} chosen={form.fixture} onChoose={(fixture) => change({ fixture })} />
        )}
      </div>
      {form.target !== 'hours' && (
        <Choice
          label="Dedicated to this match, as a thread or a chat is"
          checked={form.dedicated ?? false}
          onChange={(dedicated) => change({ dedicated })}
        />
      )}
      {batch.isTable && !preview && <Unanswered query={table} what="the preview" />}
      {preview && (
        <ColumnMapping preview={preview} mapping={form.mapping} onChange={(mapping) => change({ mapping })} />
      )}
    </Dialog>
  );
}
