// Starts the binary and the outside tools, with a bare environment: no token, and a home of their own.
import {execFile, spawn} from 'node:child_process';
import {on, once} from 'node:events';
import {mkdtempSync, realpathSync, rmSync} from 'node:fs';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {freeAddress} from './hosting.mjs';

export const binary = process.env.STILLOPEN_BINARY;

/** Returns an empty folder, which lasts until the test ends. */
export function scratch(t) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'stillopen-interop-')));
  t.after(() => rmSync(dir, {recursive: true, force: true, maxRetries: 5}));
  return dir;
}

/** Runs a program in a folder that is also its home, and returns {status, stdout, stderr}. */
export function execute(home, program, args, {env, input} = {}) {
  const options = {cwd: home, env: {PATH: process.env.PATH, HOME: home, NO_COLOR: '1', ...env}, timeout: 120_000};
  return new Promise(done => {
    const child = execFile(program, args, options, (error, stdout, stderr) => done({status: error ? error.code ?? error.signal : 0, stdout, stderr}));
    child.stdin.end(input);
  });
}

/** Runs one of the tools of package.json. */
export const tool = (t, name, ...args) => execute(scratch(t), join(import.meta.dirname, 'node_modules/.bin', name), args);

/** Returns a function that waits for the stream's next line that matches a pattern. It fails if the stream ends first. */
export function follow(stream) {
  const lines = on(createInterface(stream), 'line', {close: ['close']}), passed = [];
  return async pattern => {
    while (true) {
      const {value, done} = await lines.next();
      if (done) throw new Error(`the output ended without ${pattern}:\n${passed.join('\n')}`);
      const [line] = value;
      if (pattern.test(line)) return line;
      passed.push(line);
    }
  };
}

/** Starts `serve` on loopback, allowing its own origin, and returns the URL of /mcp. */
export async function serve(t, args, env = {}) {
  const address = await freeAddress();
  const child = spawn(binary, ['serve', '--listen', address, '--allow-origin', `http://${address}`, ...args], {env, stdio: ['ignore', 'ignore', 'pipe']});
  t.after(() => child.kill());
  const logged = follow(child.stderr);
  return JSON.parse(await logged(/"serving"/)).url;
}

/** Serves HTTP on loopback until the test ends, and returns the origin. */
export async function listen(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
