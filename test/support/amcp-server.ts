import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { onTestFinished } from 'vitest';

const ESCAPES = { '\\': '\\', '"': '"', n: '\n' };

/** As the server splits a line: three escapes are known, and any other pair is dropped. */
const tokensOf = (line) =>
  (line.match(/"(?:\\.|[^"\\])*"|\S+/g) ?? []).map((token) =>
    token.replace(/^"|"$/g, '').replace(/\\(.)/g, (_pair, character) => ESCAPES[character] ?? ''),
  );

/** As version 2.5.0 hands data to a template: pasted into a script, with its quotes escaped and nothing else. */
const updateScript = (data) => `update("${data.replaceAll('"', '\\"')}")`;

/**
 * A stand-in for CasparCG's AMCP port, with one channel. `fault` is 400, 403, 404, 'split', 'late' or 'silent'.
 * A `player` runs the template for real: it is given `load(url)`, `run(script)` and `unload()`, in order.
 */
export async function startAmcpServer(player) {
  const sockets = new Set();
  let playing = Promise.resolve();
  const play = (method, argument) => player && (playing = playing.then(() => player[method](argument)).catch(() => {}));

  const amcp = {
    fault: undefined,
    commands: [],
    connections: 0,
    /** How many of the next pages fail to load. As on a real server, their updates are still accepted. */
    failingLoads: 0,
    /** The template on the layer, and the last frame that it was given. */
    layer: undefined,
    get showing() {
      return amcp.layer?.frame?.graphic?.post;
    },
    emptyLayer() {
      amcp.layer = undefined;
      play('unload');
    },
    async stop() {
      amcp.emptyLayer();
      for (const socket of sockets) socket.resetAndDestroy();
      if (server.listening) await once(server.close(), 'close');
    },
    start: () => once(server.listen(amcp.port ?? 0, '127.0.0.1'), 'listening'),
  };

  function update(data) {
    if (!/^[{<]/.test(data)) return '404 CG FAILED';
    if (amcp.layer.hasFailed) return '202 CG OK';
    const onUpdate = (text) => (amcp.layer.frame = JSON.parse(Buffer.from(JSON.parse(text).b64, 'base64').toString()));
    runInNewContext(updateScript(data), { update: onUpdate });
    play('run', updateScript(data));
    return '202 CG OK';
  }

  function answer(line, [command, place, verb, _cgLayer, ...rest]) {
    if (amcp.fault === 400 || command !== 'CG') return `400 ERROR\r\n${line}`;
    if (!place.startsWith('1-')) return '401 CG ERROR';
    amcp.commands.push(verb);
    if (verb === 'CLEAR') return (amcp.emptyLayer(), '202 CG OK');
    if (amcp.fault === 403 || amcp.fault === 404) return `${amcp.fault} CG FAILED`;
    if (verb !== 'ADD') return amcp.layer ? update(rest[0]) : '403 CG FAILED';
    amcp.layer = { place, template: rest[0], hasFailed: amcp.failingLoads-- > 0 };
    play('load', amcp.layer.hasFailed ? 'about:blank' : rest[0]);
    const reply = update(rest[2]);
    if (rest[1] === '1') play('run', 'play()');
    return reply;
  }

  const server = createServer((socket) => {
    amcp.connections++;
    sockets.add(socket.setNoDelay().on('close', () => sockets.delete(socket)));
    let replying = Promise.resolve();
    const reply = async (text, fault) => {
      if (fault === 'late') await setTimeout(700);
      for (const part of fault === 'split' ? text.match(/[^]{1,3}/g) : [text]) {
        if (socket.writable) socket.write(part);
        if (fault === 'split') await setTimeout(2);
      }
    };
    createInterface({ input: socket, crlfDelay: Infinity })
      .on('error', () => {})
      .on('line', (line) => {
        // Version 2.5.0 can drop the connection over an emoji.
        if (/[^ -~]/.test(line)) return socket.destroy();
        const { fault } = amcp;
        const tokens = tokensOf(line);
        const prefix = tokens[0] === 'REQ' ? `RES ${tokens.splice(0, 2)[1]} ` : '';
        const text = `${prefix}${answer(line, tokens)}\r\n`;
        if (fault !== 'silent') replying = replying.then(() => reply(text, fault));
      });
  });
  await amcp.start();
  amcp.port = server.address().port;
  amcp.settings = { casparcg: { enabled: true, host: '127.0.0.1', port: amcp.port, channel: 1, layer: 20 } };
  onTestFinished(amcp.stop);
  return amcp;
}
