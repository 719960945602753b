import { modelServer, refuse } from './model-server';

/** A scripted Ollama with one model. It can pull any other but `missing`. */
export async function scriptedOllama() {
  const pulled = ['small:latest'];
  const server = await modelServer(({ url, model }, response) => {
    const step = (fields: object) => void response.write(`${JSON.stringify(fields)}\n`);
    if (url === '/api/tags') return void response.end(JSON.stringify({ models: pulled.map((name) => ({ name })) }));
    if (url !== '/api/pull') return pulled.includes(`${model}:latest`) ? { ready: true } : refuse(response, 404, `model '${model}' not found`);
    step(model === 'missing' ? { error: 'file does not exist' } : { status: 'pulling 60e05f21', total: 4e9, completed: 1e9 });
    if (ollama.stalls) return void response.on('close', () => ollama.cancelled++);
    if (model !== 'missing') pulled.push(`${model}:latest`);
    response.end('{"status":"success"}\n');
  });
  const ollama = { ...server, host: new URL(server.url).host, stalls: false, cancelled: 0 };
  return ollama;
}
