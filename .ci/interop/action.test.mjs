// The GitHub Action: its script as a runner would start it, and the workflows under actionlint.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {cpSync, existsSync, readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import test from 'node:test';
import {execute, scratch} from './harness.mjs';

const root = join(import.meta.dirname, '../..'), action = join(root, '.github/actions/stillopen');

test("the action installs stillopen, and runs its command's words with no shell", async t => {
  const cwd = scratch(t), go = JSON.parse(execFileSync('go', ['env', '-json', 'GOCACHE', 'GOMODCACHE'], {cwd: root}));
  writeFileSync(join(cwd, 'github.yaml'), 'acme/board: [{number: 11, state: merged, headRefName: a}, {number: 12, baseRefName: a}]');
  const run = (INPUT_COMMAND, event) => execute(cwd, join(action, 'run'), [], {env: {
    ...go, GOPROXY: 'off', GOOS: 'plan9', STILLOPEN_SCENARIO: 'github.yaml',
    RUNNER_TEMP: cwd, GITHUB_PATH: join(cwd, 'path'), GITHUB_ACTION_PATH: action, INPUT_COMMAND, ...event,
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

  // In a merge queue, the workflow's `stranded ${{ github.event.pull_request.number }}` has no number.
  const queued = branch => ({GITHUB_EVENT_NAME: 'merge_group', GITHUB_REF: `refs/heads/gh-readonly-queue/${branch}`});
  assert.match((await run('stranded ', queued('release/pr-11-a/pr-12-9f2c'))).stdout, /^12 +stranded/);
  assert.match((await run('stranded 11', queued('main/pr-12-9f2c'))).stdout, /^11 .*\n$/);
  const unnamed = await run('stranded ', queued('main/other'));
  assert.ok(unnamed.status === 2 && /names no pull request/.test(unnamed.stderr), unnamed.stderr);
});

test('every action that the action uses is pinned to a commit', () => {
  const used = readFileSync(join(action, 'action.yml'), 'utf8').match(/(?<=uses: )\S+/g);
  assert.deepEqual(used.filter(name => !/@[0-9a-f]{40}$/.test(name)), []);
});

test('no input of the action is in the text of a script', () => {
  assert.deepEqual(readFileSync(join(action, 'action.yml'), 'utf8').match(/^ +run: .*/gm).map(line => line.includes('${{')), [false]);
});

test("actionlint passes the workflows, the action, and the manual's workflows that use it", async t => {
  const cwd = scratch(t), pages = readdirSync(join(root, 'docs')).map(name => readFileSync(join(root, 'docs', name), 'utf8'));
  cpSync(join(root, '.github'), join(cwd, '.github'), {recursive: true});
  execFileSync('git', ['init', '--quiet'], {cwd});
  // actionlint reads an action, and checks the inputs that it is given, only if it is local.
  const PUBLISHED = /\S+\/\.github\/actions\/stillopen@\S+/;
  const blocks = [...pages.join('\n').matchAll(/^```yaml\n(.*?)^```/gms)].map(([, block]) => block);
  const workflows = blocks.filter(block => PUBLISHED.test(block)).map(block => block.replace(PUBLISHED, './.github/actions/stillopen'));
  assert.ok(workflows.length > 0, 'no workflow uses the action');
  const lint = text => {
    writeFileSync(join(cwd, '.github/workflows/manual.yml'), text);
    return execute(cwd, 'actionlint', []);
  };
  for (const workflow of workflows) {
    const {status, stdout, stderr} = await lint(workflow);
    assert.equal(status, 0, stdout + stderr);
    assert.match((await lint(workflow.replace('command:', 'comand:'))).stdout, /input "comand" is not defined/);
  }
});
