// Calls the server. Each call rejects with an error whose message is fit to show.

/**
 * @typedef {"diff" | "check"} Command
 * @typedef {{text: string, id?: string | number, title?: string, date?: string, source?: string, blocks?: object[], unread?: string[]}} Text
 * @typedef {{json: string, html: string, docx: string | null, warnings: string[]}} Answer
 */

const GONE = "The server does not answer. Is “predalign serve” still running?";

/**
 * @param {string} address
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(address, body, signal) {
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => {
    throw new Error(GONE);
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * The text of a file, with what is known about it.
 * @param {File} file
 * @returns {Promise<Text & {warnings: string[]}>}
 */
export async function read(file) {
  // A browser reports a folder only when it is read, and then in the way that it reports a lost server.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error(`${file.name}: cannot be opened. If it is a folder, drop the files that are in it.`);
  });
  return (await post(`v1/read?${new URLSearchParams({ name: file.name })}`, file)).json();
}

/**
 * @param {ReadableStream<BufferSource>} bytes
 * @returns {AsyncGenerator<string>}
 */
async function* lines(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const parts = value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}

/**
 * Compares texts, or checks the last against the others.
 * @param {{command: Command, texts: Text[], effort: string, as: string, question: string}} job An empty option leaves
 *   the choice to the server.
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Answer>}
 */
export async function compare({ command, texts, effort, as, question }, signal, onProgress) {
  const query = new URLSearchParams({ format: "progress", ...(effort && { effort }), ...(as && { as }) });
  const record = { ...(texts.length === 2 ? { a: texts[0], b: texts[1] } : { texts }), ...(question && { question }) };
  // Half of a surrogate pair, as a cut-off emoji leaves, is not valid in JSON.
  const body = JSON.stringify(record, (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value));
  const response = await post(`v1/${command}?${query}`, body, signal);
  for await (const line of response.body ? lines(response.body) : []) {
    const message = JSON.parse(line);
    if ("error" in message) throw new Error(message.error);
    if ("html" in message) return message;
    onProgress(message.progress);
  }
  throw new Error(GONE);
}
