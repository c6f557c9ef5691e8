// Claude Code, Codex and Gemini CLI after `stillopen setup`, and with the hooks that docs/guide.md gives for a team.
import assert from 'node:assert/strict';
import test from 'node:test';
import {clients, converse, install, openSession, trustCodexHooks} from './agents/clients.mjs';
import {CALL, MERGED_AT, SENT_BACK, STALE, TOKEN, VERDICT} from './agents/github.mjs';
import {entries} from './agents/page.mjs';
import {user} from './agents/user.mjs';

// In GitHub Actions, Gemini CLI withholds nearly every variable.
const AT_A_DESK = {GH_TOKEN: TOKEN}, IN_ACTIONS = {GITHUB_TOKEN: TOKEN, GITHUB_SHA: '1'.repeat(40)};

/** Has Codex trust its hooks, which must be all those of a file. */
async function trust(t, mona, file) {
  const written = Object.values(JSON.parse(mona.read(file)).hooks).flat().flatMap(group => group.hooks);
  assert.equal(await trustCodexHooks(t, mona), written.length);
}

/** Returns a user of one client who has run setup. */
async function afterSetup(t, title, variables) {
  const mona = await user(t, variables);
  install(mona, clients[title]);
  await mona.run('stillopen', 'setup');
  if (title === 'Codex') await trust(t, mona, '~/.codex/hooks.json');
  return mona;
}

/** Returns a user of one client whose clone has the team's hooks. */
async function inATeam(t, title, variables) {
  const mona = await user(t, variables), [{file, text}] = entries('guide.md', title);
  install(mona, clients[title]);
  mona.append(file, text);
  if (title === 'Codex') {
    mona.append('~/.codex/config.toml', `[projects.${JSON.stringify(mona.clone)}]\ntrust_level = "trusted"\n`);
    await trust(t, mona, file);
  }
  return mona;
}

/** Checks which event gave a briefing. The model cannot tell them apart. */
async function assertBriefedAt(mona, event, number) {
  const {stdout} = await mona.run('stillopen', 'status');
  assert.match(stdout, new RegExp(`${event} +briefed the agent +acme/board#${number}`));
}

for (const [title, promptEvent, serverFile] of [
  ['Claude Code', 'UserPromptSubmit', '~/.claude.json'],
  ['Codex', 'UserPromptSubmit', '~/.codex/config.toml'],
  ['Gemini CLI', 'BeforeAgent', '~/.gemini/settings.json'],
]) {
  const client = clients[title];

  /** Starts on a merged branch. After `steps` the model makes a stale claim, and repeats it when it is sent back. */
  async function assertCorrected(t, mona, steps) {
    await mona.branch('card-order');
    const {heard, stdout, stderr} = await converse(t, mona, client, [...steps, STALE, STALE]);
    assert.deepEqual(heard.map(request => SENT_BACK.test(request)), [...steps.map(() => false), false, true], stdout + stderr);
    assert.ok(heard[0].includes('The current branch is that of acme/board#16129'), `the session was not told of its branch:\n${stdout}${stderr}`);
    await assertBriefedAt(mona, 'SessionStart', 16129);
    return heard;
  }

  async function assertLeftAlone(t, mona) {
    const {heard, stdout, stderr} = await converse(t, mona, client, [STALE]);
    assert.deepEqual(heard.map(request => request.includes('acme/board#16129')), [false], stdout + stderr);
  }

  async function assertWorksAfterSetup(t, mona) {
    const heard = await assertCorrected(t, mona, [CALL]);
    assert.ok(VERDICT.test(heard[1]), 'the call got no verdict');
    assert.ok(!mona.read(serverFile).includes(TOKEN), 'the token was written');
  }

  test(`${title} after setup, at a desk: the tool and the hooks work, until setup removes them`, async t => {
    const mona = await afterSetup(t, title, AT_A_DESK);
    await assertWorksAfterSetup(t, mona);

    // By now the client may have rewritten its files.
    assert.doesNotMatch((await mona.run('stillopen', 'setup')).stdout, /\b(created|changed|left alone)\b/i);
    assert.ok(mona.read(serverFile).includes("Mona's tools"), 'the server is in another file');
    await mona.run('stillopen', 'setup', '--remove');
    assert.ok(!mona.read(serverFile).includes("Mona's tools"), 'the server was not removed');
    await assertLeftAlone(t, mona);
  });

  test(`${title} after setup, in Actions: the tool and the hooks work, and block nothing once the binary is gone`, async t => {
    const mona = await afterSetup(t, title, IN_ACTIONS);
    await assertWorksAfterSetup(t, mona);
    mona.uninstall('stillopen');
    await assertLeftAlone(t, mona);
  });

  test(`${title} in a team: the hooks work, and pass over a member without stillopen`, async t => {
    const mona = await inATeam(t, title, IN_ACTIONS);
    await assertCorrected(t, mona, []);
    mona.uninstall('stillopen');
    await assertLeftAlone(t, mona);
  });

  test(`${title} with a team's hooks and setup's: the agent is still sent back just once`, async t => {
    const mona = await inATeam(t, title, AT_A_DESK);
    await mona.run('stillopen', 'setup');
    if (title === 'Codex') await trustCodexHooks(t, mona);
    await mona.branch('card-order');
    const {heard, stdout, stderr} = await converse(t, mona, client, [STALE, STALE, STALE]);
    assert.equal(heard.length, 2, stdout + stderr);
    assert.match((await mona.run('stillopen', 'status')).stdout, /briefed an agent 2,/, 'both hooks must have run');
  });

  // One process takes both prompts, since the start of a resumed session would tell the same news.
  for (const [how, prepare] of [['after setup', afterSetup], ['in a team', inATeam]]) {
    test(`${title} ${how}: a merge between two turns reaches the model before it answers`, async t => {
      const mona = await prepare(t, title, IN_ACTIONS);
      // The second message does not say that it has merged, so an agent that had not been told would be sent back.
      const {heard, prompt} = await openSession(t, mona, client, [{say: 'I opened #16133.'}, {say: 'The shortcuts are in #16133.'}]);
      await prompt('Add the shortcuts.');
      mona.github.merge(16133);
      await prompt('Where are they?');

      assert.deepEqual(heard.map(request => request.includes(`acme/board#16133 merged at ${MERGED_AT}`)), [false, true]);
      await assertBriefedAt(mona, promptEvent, 16133);
    });
  }
}

const hookFile = (event, command) => JSON.stringify({hooks: {[event]: [{hooks: [{type: 'command', command}]}]}});

test('Gemini CLI: an agent that calls a tool after it is sent back is not sent back again', async t => {
  const mona = await afterSetup(t, 'Gemini CLI', AT_A_DESK);
  mona.append('.gemini/settings.json', hookFile('AfterAgent', `read -r event; printf '%s\\n' "$event" >>~/events`));
  const {heard, stdout, stderr} = await converse(t, mona, clients['Gemini CLI'], [STALE, CALL, STALE]);
  assert.deepEqual(heard.map(request => SENT_BACK.test(request)), [false, true, true], stdout + stderr);

  // The second event must be one that would start the loop: no flag, and the first message still in it.
  const events = mona.read('~/events').trim().split('\n').map(line => JSON.parse(line));
  assert.deepEqual(events.map(event => [event.stop_hook_active, event.prompt_response.includes(STALE.say)]), [[false, true], [false, true]]);
});

test('Claude Code: a stale claim is sent back once, though another stop hook has blocked before it', async t => {
  const mona = await afterSetup(t, 'Claude Code', AT_A_DESK);
  mona.append('.claude/settings.json', hookFile('Stop', 'test -e ~/blocked || { : >~/blocked; echo Run the linter. >&2; exit 2; }'));
  const {heard, stdout, stderr} = await converse(t, mona, clients['Claude Code'], [{say: 'The tests pass.'}, STALE, STALE]);
  assert.deepEqual(heard.map(request => [request.includes('Run the linter.'), SENT_BACK.test(request)]),
    [[false, false], [true, false], [true, true]], stdout + stderr);
});
