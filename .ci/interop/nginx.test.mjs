// A real nginx before two replicas, all as docs/hosting.md gives them. Only the addresses differ.
import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, writeFileSync} from 'node:fs';
import {request} from 'node:https';
import {join} from 'node:path';
import {text} from 'node:stream/consumers';
import test from 'node:test';
import {CALL, github, SENT_BACK, STALE, TOKEN, VERDICT} from './agents/github.mjs';
import {binary, execute, follow, scratch} from './harness.mjs';
import {block, freeAddress, serveFlags, toolCall} from './hosting.mjs';

const NAME = 'mcp.example.com', KEY = 'dummy-key-0123456789';

/** Replaces text that must be there. */
function swap(config, from, to) {
  assert.ok(config.includes(from), `no ${from} in ${config}`);
  return config.replaceAll(from, to);
}

/** Starts it all, with nginx's configuration as `edit` returns it. */
async function fleet(t, edit = config => config) {
  const running = new Set();
  t.after(() => Promise.all([...running].map(child => child.kill() && once(child, 'exit'))));
  const dir = scratch(t);

  /** Starts a program, and waits until its log says that it is ready. */
  async function start(program, args, env, ready) {
    const child = spawn(program, args, {cwd: dir, env, stdio: ['ignore', 'ignore', 'pipe']}), logged = follow(child.stderr);
    running.add(child.on('exit', () => running.delete(child)));
    await logged(ready);
    return {child, logged};
  }

  /** Starts a replica with a GitHub of its own, which shows when it has a call in flight. */
  async function replica(flags) {
    const {url, hold} = await github(t);
    const serve = () => start(binary, ['serve', ...flags], {GH_TOKEN: TOKEN, GITHUB_GRAPHQL_URL: url, STILLOPEN_RATE: '0'}, /"serving"/);
    const {child, logged} = await serve();
    return {
      async stopDuringACall() {
        const release = await hold(), exit = once(child, 'exit');
        child.kill('SIGTERM');
        await logged(/"draining/);
        release();
        assert.deepEqual(await exit, [0, null]);
      },
      startAgain: serve,
    };
  }

  writeFileSync(join(dir, 'keys'), `agent ${KEY}\n`);
  let config = edit(block('hosting.md', 'Behind nginx', 'nginx'));
  const replicas = [];
  for (const flags of serveFlags(block('hosting.md', 'Behind nginx', 'sh'))) {
    const at = flags.indexOf('--listen') + 1, address = await freeAddress();
    config = swap(config, flags[at], address);
    replicas.push(await replica(flags.with(at, address)));
  }
  assert.equal(replicas.length, 2);

  const certificate = join(dir, `${NAME}.crt`);
  execFileSync('openssl', ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-days', '1', '-subj', `/CN=${NAME}`,
    '-addext', `subjectAltName=DNS:${NAME},IP:127.0.0.1`, '-keyout', `${NAME}.key`, '-out', certificate], {cwd: dir, stdio: 'pipe'});
  const front = await freeAddress(), url = `https://${front}/mcp`;
  config = swap(config, 'listen 443', `listen ${front}`);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(kind => `${kind}_temp_path ${kind};`).join(' ');
  // Under root nginx gives its workers the group nobody, which Debian calls nogroup.
  const user = process.getuid() === 0 ? `user nobody ${execFileSync('id', ['-gn', 'nobody'])};` : '';
  writeFileSync(join(dir, 'nginx.conf'), `${user} daemon off; pid nginx.pid; error_log stderr notice; events {} http { access_log off; ${folders}\n${config}}`);
  await start('nginx', ['-p', dir, '-e', 'stderr', '-c', join(dir, 'nginx.conf')], {PATH: process.env.PATH}, /start worker process \d/);

  /** Calls by the public name, and returns "ok", or else the status and the body. */
  async function call() {
    const headers = {host: NAME, authorization: `Bearer ${KEY}`, 'content-type': 'application/json'};
    const sent = request(url, {method: 'POST', headers, ca: readFileSync(certificate), servername: NAME}).end(toolCall({repo: 'acme/board', ...CALL.call}));
    const [response] = await once(sent, 'response'), body = await text(response);
    return response.statusCode === 200 && VERDICT.test(body) ? 'ok' : `${response.statusCode} ${body}`;
  }
  return {url, certificate, replicas, call};
}

/** Restarts each replica in turn while 16 clients call, and returns the calls that failed. */
async function lostInARollingRestart({replicas, call}) {
  assert.equal(await call(), 'ok');
  const outcomes = [], callOnce = async () => outcomes.push(await call().catch(String));
  let rolling = true;
  const clients = Array.from({length: 16}, async () => {
    while (rolling) await callOnce();
  });
  try {
    for (const replica of replicas) {
      await replica.stopDuringACall();
      await Promise.all(replicas.map(callOnce)); // nginx takes them in turn, so it meets the one that is down
      await replica.startAgain();
    }
  } finally {
    rolling = false;
    await Promise.all(clients);
  }
  return outcomes.filter(outcome => outcome !== 'ok');
}

test('nginx: a rolling restart loses no call', async t => {
  assert.deepEqual(await lostInARollingRestart(await fleet(t)), []);
});

test('nginx: without max_fails=0, the same restart is an outage', async t => {
  // By default nginx avoids a replica for 10 s, which a restart on a slow machine could outlast.
  const lost = await lostInARollingRestart(await fleet(t, config => swap(config, 'max_fails=0', 'fail_timeout=1h')));
  assert.match(lost.join('\n'), /^502 /m);
});

test('nginx: without the Host header, a call gets 403', async t => {
  const {call} = await fleet(t, config => swap(config, 'proxy_set_header Host $host;', ''));
  assert.match(await call(), /^403 .*--allow-host/);
});

test('nginx: with --server, check and the agent hook need only a key and a certificate that they trust', async t => {
  const {url, certificate} = await fleet(t), home = scratch(t);
  const good = {STILLOPEN_SERVER_TOKEN: KEY, SSL_CERT_FILE: certificate};
  const check = env => execute(home, binary, ['check', '--server', url, 'acme/board#16129', 'acme/board#16133'], {env});
  async function hook(env) {
    const input = JSON.stringify({hook_event_name: 'Stop', cwd: home, last_assistant_message: STALE.say.replace('#', 'acme/board#')});
    const {status, stdout, stderr} = await execute(home, binary, ['hook', 'agent', '--server', url], {env, input});
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  }

  const checked = await check(good), reply = await hook(good);
  assert.equal(checked.status, 1, checked.stderr);
  assert.match(checked.stdout, /16129 +merged.*\n.*16133 +open/);
  assert.equal(reply.decision, 'block');
  assert.match(reply.reason, SENT_BACK);

  for (const [env, failure] of [
    [{...good, STILLOPEN_SERVER_TOKEN: 'wrong-key'}, /unauthorized: .*server/],
    [{STILLOPEN_SERVER_TOKEN: KEY}, /github-unavailable: .*server/],
  ]) {
    const {status, stderr} = await check(env), {decision, systemMessage} = await hook(env);
    assert.deepEqual([status, decision], [4, undefined]);
    assert.match(stderr, failure);
    assert.match(systemMessage, failure);
  }
});
