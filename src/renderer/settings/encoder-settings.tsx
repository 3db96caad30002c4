import { RotateCw } from 'lucide-react';
import { changeSettings, useSettings } from '../core/settings.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { describeLane } from '../text/lane.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { PageSection } from '../ui/page.tsx';
import { Progress } from '../ui/progress.tsx';
import { SavedField } from '../ui/saved-field.tsx';

const PROVIDERS = [
  ['auto', 'Whatever a short trial finds fastest'],
  ['cpu', 'The CPU'],
  ['dml', 'The GPU, through DirectML (Windows)'],
  ['coreml', 'The GPU, through CoreML (macOS)'],
  ['cuda', 'The GPU, through CUDA (Linux)'],
  ['webgpu', 'The GPU, through WebGPU'],
] as const;

export function EncoderSettings() {
  const { encoderFolder, provider } = useSettings();
  const encoder = useCore('status', {}).data?.encoder ?? { state: 'loading' };
  const retry = useCommand('encoder/retry');
  const { lane, detail } = describeLane(encoder);
  const failed = encoder.state === 'unavailable';
  return (
    <PageSection
      title="Encoder"
      about="The language model behind the full lane. Without it, the fast lane ranks and moderates alone, and less well."
    >
      <Notice
        tone={failed ? 'warning' : 'info'}
        action={
          failed && (
            <Button small icon={RotateCw} onClick={() => retry.mutate({})}>
              Try again
            </Button>
          )
        }
      >
        <b>{lane}:</b> {detail}
        {encoder.state === 'ready' && encoder.note && <p className="note">{encoder.note}</p>}
      </Notice>
      {encoder.state === 'downloading' && <Progress label="Encoder download" share={encoder.share} />}
      <Select
        label="Run it on"
        hint="If a GPU fails, the CPU takes over and no post is lost."
        value={provider}
        options={PROVIDERS}
        onChange={(chosen) => changeSettings({ provider: chosen })}
      />
      <SavedField
        label="Encoder folder"
        placeholder="Empty: download it once"
        hint="For a machine with no network: the path of a folder that holds the encoder’s files. Enter saves it."
        value={encoderFolder}
        onSave={(typed) => changeSettings({ encoderFolder: typed.trim() })}
      />
    </PageSection>
  );
}
