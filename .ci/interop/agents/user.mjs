// A user's machine in a scratch folder: an empty home, a clone of acme/board, and a bare environment
// whose proxy is a closed port. Nothing of the real user's reaches a client, and no client gets out.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {binary, scratch} from '../harness.mjs';
import {github} from './github.mjs';

const CLOSED = 'http://127.0.0.1:9';

// As the real one does with no terminal, it prints a new pull request's URL, and nothing for a merge that it has queued.
const GH = `case "$1 $2" in
  'pr create') echo https://github.com/acme/board/pull/16133 ;;
  'pr merge' | 'pr view') ;;
  *) exit 1 ;;
esac`;

const which = name => process.env.PATH.split(':').map(dir => join(dir, name)).find(existsSync);

export async function user(t, variables = {}) {
  const groups = new Set();
  function end(pid) {
    try {
      if (groups.delete(pid)) process.kill(-pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
  t.after(() => groups.forEach(end)); // before their folder goes

  const root = scratch(t);
  const [home, clone, bin, tmp] = ['home', 'board', "Mona's tools", 'tmp'].map(name => join(root, name));
  for (const dir of [home, clone, bin, tmp]) mkdirSync(dir);

  const hub = await github(t);
  const env = {
    HOME: home, PATH: bin, TMPDIR: tmp, SHELL: which('bash'), NO_COLOR: '1', GIT_CONFIG_NOSYSTEM: '1', GIT_ALLOW_PROTOCOL: 'file',
    HTTPS_PROXY: CLOSED, HTTP_PROXY: CLOSED, https_proxy: CLOSED, http_proxy: CLOSED, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1',
    GITHUB_GRAPHQL_URL: hub.url, STILLOPEN_TIMEOUT: '20s', // so that a hook outlasts a busy machine
    ...variables,
  };
  const path = name => name.startsWith('~/') ? join(home, name.slice(2)) : join(clone, name);
  const self = {
    env, clone, path, github: hub,
    install: (name, program) => symlinkSync(program, join(bin, name)),
    installScript: (name, script) => writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, {mode: 0o755, flag: 'wx'}),
    uninstall: name => rmSync(join(bin, name)),
    has: name => existsSync(path(name)),
    read: name => readFileSync(path(name), 'utf8'),

    /** Adds text to a file, which is in the clone unless its name starts with ~/. */
    append(name, text) {
      mkdirSync(dirname(path(name)), {recursive: true});
      appendFileSync(path(name), text);
    },

    /** Starts a program in the clone. Whatever it starts in turn ends with it. */
    start(name, ...args) {
      const child = spawn(join(bin, name), args, {cwd: clone, env, detached: true, timeout: 180_000, killSignal: 'SIGKILL'});
      groups.add(child.pid);
      return child.on('exit', () => end(child.pid));
    },

    /** Runs a program, which must succeed, and returns what it printed. */
    async run(name, ...args) {
      const child = self.start(name, ...args), output = {stdout: '', stderr: ''};
      for (const stream in output) child[stream].setEncoding('utf8').on('data', chunk => output[stream] += chunk);
      child.stdin.end();
      assert.deepEqual(await once(child, 'close'), [0, null], `${name} failed:\n${output.stdout}${output.stderr}`);
      return output;
    },

    /** Commits on a new branch, at a time before any pull request was opened. */
    async branch(name) {
      await self.run('git', 'switch', '--quiet', '--create', name);
      await self.run('git', 'commit', '--allow-empty', '--date=2026-07-01T00:00:00Z', '-m', name);
    },
  };

  self.install('stillopen', binary);
  self.install('node', process.execPath);
  for (const name of ['git', 'sh', 'bash']) self.install(name, which(name));
  self.installScript('gh', GH);
  self.append('~/.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  await self.run('git', 'init', '--quiet');
  await self.run('git', 'remote', 'add', 'origin', 'https://github.com/acme/board.git');
  await self.branch('main');
  return self;
}
