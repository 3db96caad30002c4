import { useEffect } from 'react';

/** Keeps a tablet's screen on. Browsers allow that only over HTTPS, and end it whenever the page is hidden. */
export function useWakeLock() {
  useEffect(() => {
    const request = () => void (document.hidden || navigator.wakeLock?.request().catch(() => {}));
    request();
    document.addEventListener('visibilitychange', request);
    return () => document.removeEventListener('visibilitychange', request);
  }, []);
}
