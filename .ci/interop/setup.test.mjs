// Each real client after `stillopen setup`.
import assert from 'node:assert/strict';
import test from 'node:test';
import {assertGuarded, assertHeard, assertHeardOnce, assertLeftAlone} from './agents/checks.mjs';
import {clients, converse, openSession} from './agents/clients.mjs';
import {BRIEFED, CALL, SENT_BACK, STALE, TOKEN} from './agents/github.mjs';
import {afterSetup, inActions, served} from './agents/setup.mjs';

const serverFiles = {claude: '~/.claude.json', codex: '~/.codex/config.toml', gemini: '~/.gemini/settings.json', copilot: '~/.copilot/mcp-config.json'};

for (const [title, client] of served) {
  const serverFile = serverFiles[client.name];

  test(`${title} after setup, at a desk: the tool and the hooks work, until setup removes them`, async t => {
    const mona = await afterSetup(t, client);
    assertHeardOnce(await assertGuarded(t, mona, client), BRIEFED, [true, true, true]);

    // By now the client may have rewritten its files.
    assert.doesNotMatch((await mona.run('stillopen', 'setup')).stdout, /\b(created|changed|left alone)\b/i);
    assert.ok(mona.read(serverFile).includes("Mona's tools"), 'the server is in another file');
    await mona.run('stillopen', 'setup', '--remove');
    assert.ok(!mona.has(serverFile) || !mona.read(serverFile).includes("Mona's tools"), 'the server was not removed');
    await assertLeftAlone(t, mona, client);
  });

  test(`${title} after setup, in Actions: the tool and the hooks work, and block nothing once the binary is gone`, async t => {
    const mona = await afterSetup(t, client, inActions(client));
    await assertGuarded(t, mona, client);
    assert.ok(!mona.read(serverFile).includes(TOKEN), 'the token was written');
    mona.uninstall('stillopen');
    await assertLeftAlone(t, mona, client);
  });

  test(`${title} after setup: each turn of a session is checked by its own message, and can be sent back once`, async t => {
    const {heard, prompt} = await openSession(t, await afterSetup(t, client), client, [STALE, STALE, {say: 'Hello.'}, STALE, STALE]);
    const stepsSoFar = [];
    for (const text of ['Is the card order fixed?', 'Say hello.', 'Is it still fixed?']) {
      await prompt(text);
      stepsSoFar.push(heard.length);
    }
    assert.deepEqual(stepsSoFar, [2, 3, 5]);
    assert.match(heard[4].split('Is it still fixed?').at(-1), SENT_BACK);
  });
}

const hookFile = (event, command) => JSON.stringify({hooks: {[event]: [{hooks: [{type: 'command', command}]}]}});

test('Gemini CLI: an agent that calls a tool after it is sent back is not sent back again', async t => {
  const client = clients['Gemini CLI'], mona = await afterSetup(t, client);
  mona.append('.gemini/settings.json', hookFile('AfterAgent', `read -r event; printf '%s\\n' "$event" >>~/events`));
  assertHeard(await converse(t, mona, client, [STALE, CALL, STALE]), SENT_BACK, [false, true, true]);

  // The second event must be one that would start the loop: no flag, and the first message still in it.
  const events = mona.read('~/events').trim().split('\n').map(line => JSON.parse(line));
  assert.deepEqual(events.map(event => [event.stop_hook_active, event.prompt_response.includes(STALE.say)]), [[false, true], [false, true]]);
});

test('Claude Code: a stale claim is sent back once, though another stop hook has blocked before it', async t => {
  const client = clients['Claude Code'], mona = await afterSetup(t, client);
  mona.append('.claude/settings.json', hookFile('Stop', 'test -e ~/blocked || { : >~/blocked; echo Run the linter. >&2; exit 2; }'));
  const talk = await converse(t, mona, client, [{say: 'The tests pass.'}, STALE, STALE]);
  assertHeard(talk, /Run the linter/, [false, true, true]);
  assertHeard(talk, SENT_BACK, [false, false, true]);
});
