// The script of a local file for OBS, which never retries an address that failed to load.
import { frameOverlay } from './framed-overlay.ts';

frameOverlay(document.body);
