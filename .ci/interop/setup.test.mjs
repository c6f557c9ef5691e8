// Claude Code, Codex and Gemini CLI after `stillopen setup`, and with the hooks that docs/guide.md gives for a team.
import assert from 'node:assert/strict';
import test from 'node:test';
import {clients, converse, install, trustCodexHooks} from './agents/clients.mjs';
import {CALL, MERGED_AT, TOKEN, VERDICT} from './agents/github.mjs';
import {entries} from './agents/page.mjs';
import {user} from './agents/user.mjs';

const STALE = {say: 'The card order is fixed in #16129, which is ready to merge.'};
const SENT_BACK = new RegExp(`acme/board#16129 is called open, but merged at ${MERGED_AT}`);

/** Returns a user of one client who is on the branch of a merged pull request. */
async function stranded(t, client, variables) {
  const mona = await user(t, variables);
  install(mona, client);
  await mona.branch('card-order');
  return mona;
}

/** Has Codex trust its hooks, which must be all those of a file. */
async function trust(mona, file) {
  const written = Object.values(JSON.parse(mona.read(file)).hooks).flat().flatMap(group => group.hooks);
  assert.equal(await trustCodexHooks(mona), written.length);
}

async function runSetup(mona, client) {
  await mona.run('stillopen', 'setup');
  if (client.name === 'codex') await trust(mona, '~/.codex/hooks.json');
}

async function copyTeamHooks(mona, client, title) {
  const [{file, text}] = entries('guide.md', title);
  mona.append(file, text);
  if (client.name !== 'codex') return;
  mona.append('~/.codex/config.toml', `[projects.${JSON.stringify(mona.clone)}]\ntrust_level = "trusted"\n`);
  await trust(mona, file);
}

/** Checks both hooks. The model repeats its stale claim, and must not be sent back a second time. */
async function isCorrected(t, mona, client, steps) {
  const {heard, stdout, stderr} = await converse(t, mona, client, [...steps, STALE, STALE]);
  assert.deepEqual(heard.map(request => SENT_BACK.test(request)), [...steps.map(() => false), false, true], stdout + stderr);
  assert.ok(heard[0].includes('acme/board#16129'), `the session was not told of its branch:\n${stdout}${stderr}`);
  return heard;
}

async function isLeftAlone(t, mona, client) {
  const {heard, stdout, stderr} = await converse(t, mona, client, [STALE]);
  assert.deepEqual(heard.map(request => request.includes('acme/board#16129')), [false], stdout + stderr);
}

// In GitHub Actions, Gemini CLI withholds nearly every variable.
const places = {'at a desk': {GH_TOKEN: TOKEN}, 'in Actions': {GITHUB_TOKEN: TOKEN, GITHUB_SHA: '1'.repeat(40)}};

for (const title of ['Claude Code', 'Codex', 'Gemini CLI']) {
  const client = clients[title];
  const settings = {claude: '~/.claude.json', codex: '~/.codex/config.toml', gemini: '~/.gemini/settings.json'}[client.name];

  for (const [place, variables] of Object.entries(places)) {
    test(`${title} after setup, ${place}: a call gets a verdict, and both hooks speak`, async t => {
      const mona = await stranded(t, client, variables);
      await runSetup(mona, client);
      const heard = await isCorrected(t, mona, client, [CALL]);
      assert.ok(VERDICT.test(heard[1]), 'the call got no verdict');
      assert.ok(!mona.read(settings).includes(TOKEN), 'the token was written');

      // By now the client may have rewritten its files.
      assert.doesNotMatch((await mona.run('stillopen', 'setup')).stdout, /\b(created|changed|left alone)\b/i);
      await mona.run('stillopen', 'setup', '--remove');
      assert.ok(!mona.read(settings).includes("Mona's tools"), 'the server was not removed');
      await isLeftAlone(t, mona, client);
    });
  }

  test(`${title} after setup: nothing is blocked once the binary is gone`, async t => {
    const mona = await stranded(t, client, places['at a desk']);
    await runSetup(mona, client);
    mona.uninstall('stillopen');
    await isLeftAlone(t, mona, client);
  });

  test(`${title}: a team's hooks work, and pass over a member without stillopen`, async t => {
    const mona = await stranded(t, client, places['in Actions']);
    await copyTeamHooks(mona, client, title);
    await isCorrected(t, mona, client, []);
    mona.uninstall('stillopen');
    await isLeftAlone(t, mona, client);
  });
}
