// A model on loopback that follows a script, in each of the four APIs that the clients speak.
import {text} from 'node:stream/consumers';
import {listen} from '../harness.mjs';

const TOOL = 'list_pull_requests';

// Each API turns a message, or a call of the named tool, into the events of a streamed answer.
const apis = {
  '/messages'({say, name = 'not_offered', input}, id) {
    const [block, delta] = input
      ? [{type: 'tool_use', id, name, input: {}}, {type: 'input_json_delta', partial_json: JSON.stringify(input)}]
      : [{type: 'text', text: ''}, {type: 'text_delta', text: say}];
    return [
      {type: 'message_start', message: {id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage: {input_tokens: 1, output_tokens: 1}}},
      {type: 'content_block_start', index: 0, content_block: block},
      {type: 'content_block_delta', index: 0, delta},
      {type: 'content_block_stop', index: 0},
      {type: 'message_delta', delta: {stop_reason: input ? 'tool_use' : 'end_turn'}, usage: {output_tokens: 1}},
      {type: 'message_stop'},
    ];
  },
  // Codex has its model call every tool from a script. It defers those of MCP servers, so the request has no name for ours.
  '/responses'({say, name = `mcp__stillopen__${TOOL}`, input}, id) {
    const item = input
      ? {type: 'custom_tool_call', call_id: id, name: 'exec', input: `text(await tools.${name}(${JSON.stringify(input)}))`}
      : {type: 'message', role: 'assistant', id, content: [{type: 'output_text', text: say}]};
    return [{type: 'response.created', response: {id}}, {type: 'response.output_item.done', item}, {type: 'response.completed', response: {id}}];
  },
  ':streamGenerateContent'({say, name = 'not_offered', input}) {
    return [{candidates: [{content: {role: 'model', parts: [input ? {functionCall: {name, args: input}} : {text: say}]}, finishReason: 'STOP'}]}];
  },
  '/chat/completions'({say, name = 'not_offered', input}, id) {
    const chunk = choice => ({id, object: 'chat.completion.chunk', created: 1, model: 'scripted', choices: [{index: 0, ...choice}]});
    const delta = input ? {tool_calls: [{index: 0, id, type: 'function', function: {name, arguments: JSON.stringify(input)}}]} : {content: say};
    return [chunk({delta: {role: 'assistant', ...delta}}), chunk({delta: {}, finish_reason: input ? 'tool_calls' : 'stop'}), '[DONE]'];
  },
};

/**
 * Starts a model that takes one step for each request: {say: TEXT}, {call: ARGUMENTS} of our tool, or {name, input}
 * of a client's own. A step may also have `meanwhile`, a function for what happens elsewhere while the model thinks.
 * It returns its URL and `heard`: each step's request, with the quotes of nested JSON unescaped.
 */
export async function model(t, steps) {
  const heard = [];
  const url = await listen(t, async (request, response) => {
    const body = await text(request), path = request.url.split('?')[0];
    const api = apis[Object.keys(apis).find(end => path.endsWith(end))];
    if (!api) return response.writeHead(404).end();

    // A request that offers no tools is one of the client's own, such as for a title.
    const turn = /"tools":\s*\[\s*\{/.test(body) ? heard.push(body.replace(/\\+"/g, '"')) : 0;
    const step = steps[turn - 1] ?? {say: 'That is all.'};
    step.meanwhile?.();
    const ourTool = body.match(new RegExp(`"name":\\s*"([\\w-]+${TOOL})"`))?.[1];
    response.setHeader('content-type', 'text/event-stream');
    for (const event of api(step.call ? {name: ourTool, input: step.call} : step, `step_${turn}`)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  return {url, heard};
}
