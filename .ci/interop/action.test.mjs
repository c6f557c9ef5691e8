// The GitHub Action: its script as a runner would start it, and the workflows under actionlint.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {cpSync, existsSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import test from 'node:test';
import {execute, scratch} from './harness.mjs';

const root = join(import.meta.dirname, '../..'), action = join(root, '.github/actions/stillopen');

test("the action installs stillopen, and runs its command's words with no shell", async t => {
  const cwd = scratch(t), go = JSON.parse(execFileSync('go', ['env', '-json', 'GOCACHE', 'GOMODCACHE'], {cwd: root}));
  writeFileSync(join(cwd, 'github.yaml'), 'acme/board: [{number: 11, state: merged, headRefName: a}, {number: 12, baseRefName: a}]');
  const run = INPUT_COMMAND => execute(cwd, join(action, 'run'), [], {env: {
    ...go, GOPROXY: 'off', GOOS: 'plan9', STILLOPEN_SCENARIO: 'github.yaml',
    RUNNER_TEMP: cwd, GITHUB_PATH: join(cwd, 'path'), GITHUB_ACTION_PATH: action, INPUT_COMMAND,
  }});

  assert.deepEqual(await run(''), {status: 0, stdout: '', stderr: ''});
  assert.ok(existsSync(join(readFileSync(join(cwd, 'path'), 'utf8').trim(), 'stillopen')), 'it is not on the PATH of later steps');
  assert.equal((await run('stranded 11')).status, 0);
  const dead = await run('stranded\n  12\n');
  assert.ok(dead.status === 1 && /^12 +stranded/.test(dead.stdout), dead.stdout + dead.stderr);
  for (const word of ['$(touch${IFS}made)', '`touch${IFS}made`', '*']) {
    const {status, stderr} = await run(`stranded ${word}`);
    assert.ok(status === 2 && stderr.includes(word) && !existsSync(join(cwd, 'made')), stderr);
  }
});

test('no input of the action is in the text of a script', () => {
  assert.deepEqual(readFileSync(join(action, 'action.yml'), 'utf8').match(/^ +run: .*/gm).map(line => line.includes('${{')), [false]);
});

test("actionlint passes the workflows, the action, and the manual's workflow that uses it", async t => {
  const cwd = scratch(t), page = readFileSync(join(root, 'docs/commands.md'), 'utf8');
  cpSync(join(root, '.github'), join(cwd, '.github'), {recursive: true});
  execFileSync('git', ['init', '--quiet'], {cwd});
  // actionlint reads an action, and checks the inputs that it is given, only if it is local.
  const PUBLISHED = /\S+\/\.github\/actions\/stillopen@\S+/;
  const blocks = [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, block]) => block);
  const workflow = blocks.find(block => PUBLISHED.test(block))?.replace(PUBLISHED, './.github/actions/stillopen') ?? assert.fail('no workflow uses the action');
  const lint = text => {
    writeFileSync(join(cwd, '.github/workflows/manual.yml'), text);
    return execute(cwd, 'actionlint', []);
  };
  const {status, stdout, stderr} = await lint(workflow);
  assert.equal(status, 0, stdout + stderr);
  assert.match((await lint(workflow.replace('command:', 'comand:'))).stdout, /input "comand" is not defined/);
});
