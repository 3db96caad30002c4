interface Follower {
  /** A connection that is silent for this long is given up. */
  stallMs: number;
  retryMs: number;
  onMessage(data: string): void;
  onLost(): void;
}

/**
 * Follows one of the core's event streams, and reconnects for ever. It uses a WebSocket, which leaves the browser's six
 * HTTP connections free for commands. Only where that is refused, as by some proxies, does it use an EventSource.
 */
export function followStream(path: string, { stallMs, retryMs, onMessage, onLost }: Follower) {
  const url = new URL(path, location.href).href;
  let socketsWork = false;
  const connect = () => follow(new WebSocket(url.replace(/^http/, 'ws')));

  function follow(stream: WebSocket | EventSource) {
    let stall = setTimeout(retry, stallMs);
    function close() {
      clearTimeout(stall);
      stream.onmessage = null;
      stream.removeEventListener(ending, onEnd);
      stream.close();
    }
    function retry() {
      close();
      onLost();
      setTimeout(connect, retryMs);
    }
    function onEnd() {
      if (socketsWork || stream instanceof EventSource) return retry();
      close();
      follow(new EventSource(url));
    }
    const ending = stream instanceof WebSocket ? 'close' : 'error';
    stream.addEventListener(ending, onEnd);
    stream.onmessage = ({ data }: MessageEvent<string>) => {
      socketsWork ||= stream instanceof WebSocket;
      clearTimeout(stall);
      stall = setTimeout(retry, stallMs);
      onMessage(data);
    };
  }
  connect();
}
