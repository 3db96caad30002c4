import { Maximize2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { TEMPLATE_NAMES } from '../../shared/air-layout.ts';
import { type Frame, Template } from '../../shared/air.ts';
import type { DeskView, Preview } from '../../shared/contract/desk.ts';
import { may } from '../core/role.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { toast } from '../ui/toast.tsx';
import { coreNowMs, send } from './air-state.ts';
import { cueing } from './decide.ts';
import { keepFocus } from './keep-focus.ts';
import { Monitor } from './monitor.tsx';
import { PictureSwitch } from './picture-switch.tsx';
import { SaveStill } from './save-still.tsx';
import { CuedCarousel } from './segments/carousel-status.tsx';

export const TEMPLATES = Template.options.map((template) => [template, TEMPLATE_NAMES[template]] as const);

const APPROVE = (
  <>
    Approve a post with <KeyHint action="post.approve" /> to see it here.
  </>
);

interface PreviewPaneProps {
  air: DeskView;
  /** How this screen fills an empty preview. */
  hint?: ReactNode;
}

export function PreviewPane({ air: { preview, noPreview = '', look, mode, hold }, hint = APPROVE }: PreviewPaneProps) {
  const [drawnCue, setDrawnCue] = useState<number>();
  const [isLarge, setLarge] = useState(false);
  const large = useRef<HTMLDivElement>(null);
  const frame: Frame = { graphic: preview?.graphic, take: preview?.cue, cut: true, look, rehearsal: false };
  const isDrawn = preview !== undefined && drawnCue === preview.cue;

  async function onDrawn({ take: cue }: Frame, overflows: boolean) {
    if (overflows && cue !== undefined) await send('desk/overflow', { cue });
    setDrawnCue(cue);
  }

  /** It names what this screen has drawn, and the core refuses anything else. */
  function take() {
    if (cueing.get() > 0 || (preview && !isDrawn))
      return toast({ tone: 'warning', message: 'The preview is changing. Look again, then take.' });
    if (!preview) return toast({ message: noPreview });
    void send('desk/take', {
      postId: preview.graphic.post.id,
      version: preview.version,
      cue: preview.cue,
      sentAtMs: coreNowMs(),
    });
    large.current?.hidePopover();
  }

  const setTemplate = (template: Template) => void send('desk/template', { template });
  const at = Template.options.findIndex((template) => template === preview?.graphic.template);
  const enlarge = () => large.current?.togglePopover();
  useAction('air.take', take);
  useAction('air.template', () => setTemplate(Template.options[(at + 1) % TEMPLATES.length]!));
  useAction('air.enlarge', enlarge);

  const isCrowd = preview?.graphic.crowd !== undefined;
  const isReady = isDrawn && !preview.obstacle && !hold && may('desk/take');
  return (
    <section className="preview" aria-label="Preview" data-lit={preview !== undefined}>
      <div className="preview-screen">
        <Monitor preview frame={frame} onDrawn={onDrawn} />
        <h2 className="tally">Preview</h2>
        {preview ? (
          <div className="preview-tools row">
            <SaveStill small graphic={preview.obstacle || hold ? undefined : preview.graphic} />
            <IconButton small tone="plain" icon={Maximize2} label="Enlarge the preview" onClick={enlarge} />
          </div>
        ) : (
          <p>{hint}</p>
        )}
      </div>
      <div className="row">
        <fieldset className="contents" disabled={isCrowd || !may('desk/template')}>
          <Tabs
            label="Template"
            value={isCrowd ? undefined : preview?.graphic.template}
            options={TEMPLATES}
            onChange={setTemplate}
          />
        </fieldset>
        <Button
          className="take"
          data-ready={isReady}
          disabled={!may('desk/take')}
          onMouseDown={keepFocus}
          onClick={take}
        >
          {mode === 'live' ? 'Take' : 'Rehearse'} <KeyHint action="air.take" />
        </Button>
      </div>
      {preview?.carousel && <CuedCarousel carousel={preview.carousel} />}
      {preview && !preview.carousel && <PictureSwitch key={preview.id} preview={preview} />}
      {preview && <Cautions preview={preview} />}
      <div
        ref={large}
        className="preview-large"
        popover="auto"
        onToggle={({ newState }) => setLarge(newState === 'open')}
      >
        {isLarge && <Monitor preview frame={frame} />}
      </div>
    </section>
  );
}

function Cautions({
  preview: { obstacle, warnings, stale, matchId, segmentId, version, graphic },
}: {
  preview: Preview;
}) {
  const renew = () => send('desk/approve', { matchId, postId: graphic.post.id, version, segmentId, seen: 'approved' });
  useAction('air.renew', renew, stale);
  const action = stale && may('desk/approve') && (
    <Button small onClick={renew}>
      Renew <KeyHint action="air.renew" />
    </Button>
  );
  return (
    <>
      {obstacle && (
        <Notice tone="danger" action={action}>
          {obstacle}
        </Notice>
      )}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join(' ')}</Notice>}
    </>
  );
}
