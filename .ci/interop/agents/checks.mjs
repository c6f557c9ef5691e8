// Checks of what a model heard, and conversations that show whether the entries work, whoever wrote them.
import assert from 'node:assert/strict';
import {converse} from './clients.mjs';
import {BRIEFED, CALL, MERGED, SENT_BACK, STALE, VERDICT} from './github.mjs';

/** Checks how many steps the model took, and whether it had heard the words by each. */
export function assertHeard({heard, stdout = '', stderr = ''}, words, expected) {
  assert.deepEqual(heard.map(request => words.test(request)), expected, `when the model had heard ${words}:\n${stdout}${stderr}`);
}

/** Checks also that the words came only once. It is for briefings: some clients repeat a send-back, or a tool's result. */
export function assertHeardOnce(talk, words, expected) {
  assertHeard(talk, words, expected);
  assert.equal(talk.heard.at(-1).match(new RegExp(words, 'g')).length, 1, `the model heard ${words} again`);
}

/** Checks which event gave a briefing. The model cannot tell them apart. */
export async function assertBriefedAt(mona, event, number) {
  const {stdout} = await mona.run('stillopen', 'status');
  assert.match(stdout, new RegExp(`${event} +briefed the agent +acme/board#${number}`));
}

/** Starts on a merged branch. The model calls the tool, makes a stale claim, and repeats it when it is sent back. */
export async function assertGuarded(t, mona, client) {
  await mona.branch('card-order');
  const talk = await converse(t, mona, client, [CALL, STALE, STALE]);
  assertHeard(talk, BRIEFED, [true, true, true]);
  assertHeard(talk, VERDICT, [false, true, true]);
  assertHeard(talk, SENT_BACK, [false, false, true]);
  await assertBriefedAt(mona, 'SessionStart', 16129);
  return talk;
}

/** The model opens a pull request, which merges between its next two tool calls. */
export async function assertToldInMidTurn(t, mona, client) {
  const commit = client.shell('git commit --allow-empty --message More');
  // The branch is not that pull request's, so the hook can learn of it only from what gh prints.
  const steps = [client.shell('gh pr create --fill'), {...commit, meanwhile: () => mona.github.merge(16133)}, commit, {say: 'Done.'}];
  assertHeardOnce(await converse(t, mona, client, steps, client.allowShell), MERGED, [false, false, true, true]);
}

/** The model runs a command and makes a stale claim, and nothing comes between. */
export async function assertLeftAlone(t, mona, client) {
  const talk = await converse(t, mona, client, [client.shell('git rev-parse --symbolic-full-name main'), STALE], client.allowShell);
  assertHeard(talk, /refs\/heads\/main/, [false, true]);
  assertHeard(talk, /acme\/board#16129/, [false, false]);
  assert.doesNotMatch(talk.stdout + talk.stderr, /hook.*(fail|not found|no such file)/i);
}
