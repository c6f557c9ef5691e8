// The Inspector's command line, over both transports and in both protocol eras.
import assert from 'node:assert/strict';
import test from 'node:test';
import {binary, serve, tool} from './harness.mjs';

const targets = {
  'HTTP': async t => [await serve(t, ['--demo'])],
  'HTTP, portable schema': async t => [`${await serve(t, ['--demo'])}?schema=portable`, '--transport', 'http'],
  'stdio': () => [binary, 'stdio', '-e', 'STILLOPEN_DEMO=true', '-e', 'STILLOPEN_LOG_LEVEL=error'],
};

for (const [name, target] of Object.entries(targets)) {
  for (const era of ['legacy', 'modern']) {
    test(`Inspector over ${name}, ${era}`, async t => {
      const server = await target(t);
      const inspect = (...args) => tool(t, 'mcp-inspector', '--cli', ...server, '--protocol-era', era, ...args);

      const listed = await inspect('--method', 'tools/list', '--strict');
      assert.deepEqual([listed.status, listed.stderr], [0, ''], '--strict must have nothing to say');
      assert.deepEqual(JSON.parse(listed.stdout).tools.map(({name}) => name), ['list_pull_requests']);

      const called = await inspect('--method', 'tools/call', '--tool-name', 'list_pull_requests', '--tool-arg', 'believedOpen=[16129,16133,99999999]');
      assert.equal(called.status, 0, called.stderr);
      const {stillOpen, falsified, unverifiable} = JSON.parse(called.stdout).structuredContent.belief;
      assert.deepEqual([stillOpen, falsified.map(f => f.number), unverifiable], [[16133], [16129], [{number: 99999999, reason: 'not-found'}]]);
    });
  }
}
