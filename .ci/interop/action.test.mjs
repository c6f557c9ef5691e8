// The GitHub Action: its script as a runner would start it, and the workflows under actionlint.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import test from 'node:test';

const root = join(import.meta.dirname, '../..'), action = join(root, '.github/actions/stillopen');

function scratch(t) {
  const dir = mkdtempSync(join(tmpdir(), 'stillopen-interop-'));
  t.after(() => rmSync(dir, {recursive: true, force: true}));
  return dir;
}

test("the action installs stillopen, and runs its command's words with no shell", t => {
  const cwd = scratch(t), go = JSON.parse(execFileSync('go', ['env', '-json', 'GOCACHE', 'GOMODCACHE'], {cwd: root}));
  writeFileSync(join(cwd, 'github.yaml'), 'acme/board: [{number: 11, state: merged, headRefName: a}, {number: 12, baseRefName: a}]');
  const run = INPUT_COMMAND => spawnSync(join(action, 'run'), {cwd, encoding: 'utf8', env: {
    ...go, GOPROXY: 'off', GOOS: 'plan9', PATH: process.env.PATH, HOME: cwd, STILLOPEN_SCENARIO: 'github.yaml',
    RUNNER_TEMP: cwd, GITHUB_PATH: join(cwd, 'path'), GITHUB_ACTION_PATH: action, INPUT_COMMAND,
  }});

  assert.deepEqual([run('').status, existsSync(join(readFileSync(join(cwd, 'path'), 'utf8').trim(), 'stillopen'))], [0, true]);
  assert.equal(run('stranded 11').status, 0);
  const dead = run('stranded\n  12\n');
  assert.ok(dead.status === 1 && /^12 +stranded/.test(dead.stdout), dead.stdout + dead.stderr);
  for (const word of ['$(touch${IFS}made)', '`touch${IFS}made`', '*']) {
    const {status, stderr} = run(`stranded ${word}`);
    assert.ok(status === 2 && stderr.includes(word) && !existsSync(join(cwd, 'made')), stderr);
  }
});

test('no input of the action is in the text of a script', () => {
  assert.deepEqual(readFileSync(join(action, 'action.yml'), 'utf8').match(/^ +run: .*/gm).map(line => line.includes('${{')), [false]);
});

test("actionlint passes the workflows, the action, and the manual's workflow that uses it", t => {
  const cwd = scratch(t), page = readFileSync(join(root, 'docs/commands.md'), 'utf8');
  cpSync(join(root, '.github'), join(cwd, '.github'), {recursive: true});
  execFileSync('git', ['init', '--quiet'], {cwd});
  // actionlint reads an action, and checks the inputs that it is given, only if it is local.
  const workflow = page.match(/```yaml\n(name: .*?)```/s)[1].replace(/\S+\/\.github\/actions\/stillopen@\S+/, './.github/actions/stillopen');
  const lint = text => {
    writeFileSync(join(cwd, '.github/workflows/manual.yml'), text);
    return spawnSync('actionlint', {cwd, encoding: 'utf8'});
  };
  const {status, stdout, stderr} = lint(workflow);
  assert.equal(status, 0, stdout + stderr);
  assert.match(lint(workflow.replace('command:', 'comand:')).stdout, /input "comand" is not defined/);
});
