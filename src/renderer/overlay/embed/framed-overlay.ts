/** The core puts this before the built script, as it gives out the file. */
declare const OVERLAY_ADDRESS: string;

/** The overlay posts a message for each frame from the core, which is twice a second. */
const SILENT_MS = 3000;
/** A machine that is switched off does not refuse a connection: it never answers. */
const LOAD_MS = 20_000;

/**
 * Shows the overlay in another program's page, until the function that it returns is called. The frame is hidden unless
 * the overlay is speaking from it, so no error page can air, and it is loaded anew whenever it is silent.
 */
export function frameOverlay(host: HTMLElement): () => void {
  let frame: HTMLIFrameElement | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function reloadAfter(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(load, ms);
  }
  function load() {
    frame?.remove();
    frame = Object.assign(document.createElement('iframe'), { src: OVERLAY_ADDRESS, title: 'Touchline' });
    // A frame whose colour scheme differs from its page's is given an opaque background.
    frame.style.cssText = 'position:absolute;inset:0;width:100%;height:100%;border:0;color-scheme:light;opacity:0';
    frame.onload = () => reloadAfter(SILENT_MS);
    host.append(frame);
    reloadAfter(LOAD_MS);
  }
  function onMessage({ source }: MessageEvent) {
    if (!frame || source !== frame.contentWindow) return;
    frame.style.opacity = '1';
    reloadAfter(SILENT_MS);
  }

  addEventListener('message', onMessage);
  load();
  return () => {
    removeEventListener('message', onMessage);
    clearTimeout(timer);
    frame?.remove();
  };
}
