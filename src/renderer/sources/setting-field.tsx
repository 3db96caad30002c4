import type { SourceSettings } from '../../shared/contract/sources.ts';
import { useCommand } from '../core/use-core.ts';
import { SavedField } from '../ui/saved-field.tsx';

interface SettingFieldProps {
  name: Exclude<keyof SourceSettings, 'fetchLikes'>;
  label: string;
  settings: SourceSettings;
}

export function SettingField({ name, label, settings }: SettingFieldProps) {
  const update = useCommand('sources/update');
  const isNumber = typeof settings[name] === 'number';
  return (
    <SavedField
      label={label}
      {...(isNumber && { type: 'number', min: 0, step: 'any' })}
      value={settings[name]}
      onSave={(typed) => update.mutate({ [name]: isNumber ? Number(typed) : typed })}
    />
  );
}
