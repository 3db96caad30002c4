import { type ReactNode, useLayoutEffect, useRef } from 'react';

const SMALLEST_SCALE = 0.3;
const STEP = 0.04;

function shrinkToFit(box: HTMLElement) {
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= STEP) {
    box.style.setProperty('--scale', String(scale));
    if (box.scrollHeight <= box.clientHeight) return;
  }
}

/** Sets its words as large as fit whole, since a presenter cannot scroll in mid-sentence. */
export function FittedWords({ children }: { children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current!;
    const fit = () => shrinkToFit(element);
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    document.fonts.addEventListener('loadingdone', fit);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener('loadingdone', fit);
    };
  }, []);
  return (
    <div ref={box} className="script-words">
      {children}
    </div>
  );
}
