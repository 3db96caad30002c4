// An output's token can only read. So that panic works in its window, it hands its keys to the consoles in its browser.
const CHANNEL = 'touchline-output-keys';

export function relayKeys() {
  const channel = new BroadcastChannel(CHANNEL);
  addEventListener('keydown', (event) => {
    const { key, code, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
    // Chrome would open its task manager over the output.
    if (key === 'Escape' && shiftKey) event.preventDefault();
    channel.postMessage({ key, code, ctrlKey, metaKey, altKey, shiftKey, repeat });
  });
}

export function hearOutputKeys(onKey: (event: KeyboardEvent) => void) {
  new BroadcastChannel(CHANNEL).onmessage = ({ data }) => onKey(new KeyboardEvent('keydown', data));
}
