import { expect, test } from 'vitest';
import { person } from '../taste/doubles';

const [SHORT, LONG] = ['Never commit secrets', 'Never commit secrets or credentials to git'];

async function twoProjects(there: string, scope = 'project') {
  const me = await person();
  const [a, b] = [me.repo('alpha'), me.repo('beta')];
  const here = await me.remember(b, SHORT);
  const other = await me.remember(a, there, scope);
  const chat = await me.session(b);
  return { me, a, b, here, other, purge: async (words: string) => (await chat.say(`Double: purge ${words}`)).notice };
}

test.each([[SHORT, 'project', 'alpha'], [LONG, 'project', 'alpha'], [LONG, 'global', 'all projects']])(
  'a purge leaves %j of another %s scope as it is, and names it', async (there, scope, place) => {
    const { me, a, here, other, purge } = await twoProjects(there, scope);
    const answer = await purge(here);
    expect(answer).toContain(`left unchanged: ${other} in ${place}`);
    expect(answer).not.toContain('in no file');
    expect([me.monitor.memory.get(here), await me.statements(a)]).toEqual([undefined, [there]]);

    const second = await person();
    const clone = second.clone(a, 'alpha');
    await second.import(await me.export(), { folder: clone });
    expect(await second.statements(clone)).toEqual([there]);

    expect(await purge(`${other} everywhere`)).toContain('in no file');
    expect(me.journal()).not.toContain(SHORT);
  });

test.each([[SHORT, 'deleted'], [LONG, 'took the words out of']])('a purge everywhere reaches %j, and says so', async (there, did) => {
  const { me, here, other, purge } = await twoProjects(there);
  expect(await purge(`${here} everywhere`)).toContain(`It also ${did} ${other} in alpha.`);
  expect(me.journal()).not.toContain(SHORT);
});

test('a purge that is imported keeps to its project too', async () => {
  const { me, a, b, here, purge } = await twoProjects(SHORT);
  const second = await person();
  const clones = [second.clone(a, 'alpha'), second.clone(b, 'beta')];
  for (const folder of clones) await second.session(folder);
  await second.import(await me.export());
  await purge(here);
  await second.import(await me.export());
  const stated = async (folder: string) => (await second.anchors(folder)).filter(({ status }) => status !== 'inferred').length;
  expect([await stated(clones[0]), await stated(clones[1])]).toEqual([1, 0]);
});
