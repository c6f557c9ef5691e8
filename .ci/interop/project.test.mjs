// Each real client in a clone that has the files of `stillopen setup --project`.
import assert from 'node:assert/strict';
import test from 'node:test';
import {assertGuarded, assertHeardOnce, assertLeftAlone, assertToldInMidTurn} from './agents/checks.mjs';
import {clients, converse} from './agents/clients.mjs';
import {BRIEFED, MERGED, SENT_BACK, STALE} from './agents/github.mjs';
import {AT_A_DESK, inActions, inATeam, runSetup, served} from './agents/setup.mjs';
import {binary} from './harness.mjs';

for (const [title, client] of served) {
  test(`${title} in a team: the tool and the hooks work, and a member without stillopen is not blocked`, async t => {
    const mona = await inATeam(t, client, inActions(client));
    await assertGuarded(t, mona, client);
    mona.uninstall('stillopen');
    await assertLeftAlone(t, mona, client);
  });

  test(`${title} with a team's entries and the user's: the agent is still told once, and sent back once`, async t => {
    const mona = await inATeam(t, client);
    await runSetup(t, mona, client);
    await assertGuarded(t, mona, client);
    const {stdout} = await mona.run('stillopen', 'status');
    assert.equal(stdout.match(/SessionStart +briefed/g).length, 2, 'both hooks must have run');

    await mona.branch('next');
    await assertToldInMidTurn(t, mona, client);
  });
}

for (const [whose, names] of [["the user's", ['claude']], ["the team's", ['claude', 'copilot']]]) {
  test(`Copilot CLI, with ${whose} entries, hears nothing twice though it also runs the team's hooks for Claude Code`, async t => {
    const client = clients['Copilot CLI'], mona = await inATeam(t, client, AT_A_DESK, names);
    if (!names.includes('copilot')) await runSetup(t, mona, client);
    mona.uninstall('stillopen');
    mona.installScript('stillopen', `echo "$*" >>~/runs; exec '${binary}' "$@"`);
    await mona.branch('card-order');

    const view = {...client.shell('gh pr view'), meanwhile: () => mona.github.merge(16133)};
    const talk = await converse(t, mona, client, [client.shell('gh pr create --fill'), view, STALE, STALE], client.allowShell);
    assertHeardOnce(talk, BRIEFED, [true, true, true, true]);
    assertHeardOnce(talk, MERGED, [false, false, true, true]);
    assertHeardOnce(talk, SENT_BACK, [false, false, false, true]);
    assert.match(mona.read('~/runs'), /^hook agent$/m, "Claude Code's hooks must have run");
  });
}
