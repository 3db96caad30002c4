// The output page. OBS and CasparCG embed old versions of Chromium, so this folder has its own build and tsconfig.json.
import './page.css';
import { SILENCE_MS } from '../../shared/air-layout.ts';
import type { Frame } from '../../shared/air.ts';
import { loadFonts } from './fonts.ts';
import { followCaspar, followCore } from './frame-sources.ts';
import { relayKeys } from './key-relay.ts';
import { Stage } from './stage.ts';

const REPORT_MS = 1000;

const query = new URLSearchParams(location.search);
const token = query.get('token') ?? '';
const page = location.pathname.split('/').at(-1);
const stage = new Stage(document.getElementById('stage')!, token);

let watchdog: ReturnType<typeof setTimeout> | undefined;
let reportedMs = -Infinity;

function onFrame(frame: Frame) {
  void stage.show(frame);
  // A page that frames this one shows it only while it hears these.
  if (parent !== window) parent.postMessage('touchline-frame', '*');
  // Without the core nobody could clear the post, so silence clears it.
  clearTimeout(watchdog);
  watchdog = setTimeout(() => stage.blank(), SILENCE_MS);
  if (performance.now() - reportedMs < REPORT_MS) return;
  reportedMs = performance.now();
  const report = new URLSearchParams({ token, name: query.get('name') ?? '', overflow: stage.overflows ? '1' : '' });
  fetch(`seen/${page}?${report}`).catch(() => {});
}

if (page === 'casparcg') followCaspar(onFrame, () => stage.blank());
else followCore(page === 'rehearsal' ? 'rehearsal' : 'live', token, onFrame, () => stage.blank());

// A colour to key out, for a mixer that takes the second display's signal.
const background = query.get('background') ?? '';
if (/^[\da-f]{6}$/i.test(background)) document.body.style.background = `#${background}`;

relayKeys();
void loadFonts('Touchline ❤');
