// Takes configurations and commands from the page on hosting, so that the tests run what readers copy.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:net';
import {join} from 'node:path';

/** Returns the first block of a language under a heading of a page. */
export function block(page, heading, language) {
  const text = readFileSync(join(import.meta.dirname, '../../docs', page), 'utf8');
  const section = text.split(/^#{1,2} /m).find(s => s.startsWith(`${heading}\n`)) ?? assert.fail(`${page} has no heading ${heading}`);
  return section.match(new RegExp('```' + language + '\n(.*?)```', 's'))?.[1] ?? assert.fail(`no ${language} block under ${heading}`);
}

/** Returns the flags of each `stillopen serve` in a block of shell. */
export function serveFlags(shell) {
  return [...shell.replaceAll('\\\n', '').matchAll(/^stillopen serve (.*?)(?: &)?$/gm)].map(m => m[1].replaceAll("'", '').split(/ +/));
}

export async function freeAddress() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), 'close');
  return address;
}

export const toolCall = args => JSON.stringify({jsonrpc: '2.0', id: 1, method: 'tools/call', params: {name: 'list_pull_requests', arguments: args}});
