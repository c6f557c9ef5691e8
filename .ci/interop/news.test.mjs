// What happens on GitHub during a session reaches the model of each real client before its next step.
import test from 'node:test';
import {assertBriefedAt, assertHeardOnce, assertToldInMidTurn} from './agents/checks.mjs';
import {converse, openSession} from './agents/clients.mjs';
import {MERGED} from './agents/github.mjs';
import {afterSetup, inActions, inATeam, served} from './agents/setup.mjs';

for (const [title, client] of served) {
  test(`${title}: a merge between two tool calls reaches the model before its next step, and only once`, async t => {
    await assertToldInMidTurn(t, await afterSetup(t, client, inActions(client)), client);
  });

  test(`${title}: a merge that was only queued is told at once`, async t => {
    const steps = [client.shell('gh pr merge 16133 --squash'), {say: 'Done.'}];
    const talk = await converse(t, await afterSetup(t, client), client, steps, client.allowShell);
    assertHeardOnce(talk, /acme\/board#16133 is still open\. The merge may only have been queued/, [false, true]);
  });
}

// One process takes both prompts, since the start of a resumed session would tell the same news.
for (const [title, client] of served) {
  for (const [how, prepare] of [['after setup', afterSetup], ['in a team', inATeam]]) {
    test(`${title} ${how}: a merge between two turns reaches the model before it answers`, async t => {
      const mona = await prepare(t, client, inActions(client));
      // The second message does not say that it has merged, so an agent that had not been told would be sent back.
      const session = await openSession(t, mona, client, [{say: 'I opened #16133.'}, {say: 'The shortcuts are in #16133.'}]);
      await session.prompt('Add the shortcuts.');
      mona.github.merge(16133);
      await session.prompt('Where are they?');

      assertHeardOnce(session, MERGED, [false, true]);
      await assertBriefedAt(mona, client.name === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit', 16133);
    });
  }
}
