import './import.css';
import { FileUp } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { NewMatch } from '../fixtures/new-match.tsx';
import { useAction } from '../keys/actions.ts';
import { DoubtDialog } from '../ui/doubt-dialog.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { useStore } from '../ui/store.ts';
import { ImportDialog } from './import-dialog.tsx';
import { importFiles, importStep } from './import-flow.ts';
import { ImportProgress, ImportResult } from './import-panel.tsx';

/** Takes files on every screen, by drop or from the file dialog, and shows each step of their import. */
export function Importer() {
  const step = useStore(importStep);
  const chooser = useRef<HTMLButtonElement>(null);
  const dragging = useFileDrop();
  useAction('files.import', () => chooser.current?.click());
  return (
    <>
      <div hidden>
        <FileButton ref={chooser} multiple onFiles={(files) => void importFiles(files)} />
      </div>
      {dragging && (
        <div className="drop-cover">
          <FileUp /> Drop to import
        </div>
      )}
      {step?.step === 'asking' && <ImportDialog key={step.batch.files[0]?.path} asking={step} />}
      {step?.step === 'doubting' && (
        <DoubtDialog doubts={step.doubts} safeLabel="Choose another match" answer={step.answer} />
      )}
      {step?.step === 'fixtures' && <NewMatch fixtures={step.fixtures} onClose={() => importStep.set(undefined)} />}
      {step?.step === 'done' ? (
        <ImportResult done={step} />
      ) : (
        <ImportProgress title={step?.step === 'working' ? step.title : undefined} />
      )}
    </>
  );
}

/** Whether files are being dragged over the window. */
function useFileDrop(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );
    on('dragover', () => setDragging(true));
    on('dragleave', (event) => setDragging(event.relatedTarget !== null));
    on('drop', (event) => {
      setDragging(false);
      void importFiles([...event.dataTransfer!.files]);
    });
    return () => listening.abort();
  }, []);
  return dragging;
}
