import { describe, expect, it } from 'vitest';
import { begin, each, play } from './story';

describe('leeway', () => {
  it('gives a note in place of the send-back', async () => {
    const { chat } = await begin();
    await chat.say('leave db/ alone');
    await chat.say('the db folder could do with an index');
    const { sendBack, context } = await chat.edit('db/schema.sql', 'id int', 'id int unique');
    expect(sendBack).toBeUndefined();
    expect(context).toContain('leave db/ alone');
  });

  each({
    'ends with the turn if it was not used': '> leave db/ alone / > the db folder could do with an index / > fix the header / deny edit db/schema.sql',
    'goes on through the task if it was': '> add search, leave db/ alone / > the db folder could do with an index / pass edit db/schema.sql / > make it unique / pass edit db/schema.sql',
    'never covers the next push': '> never push / < It is ready. Push it? / > yeah why not / pass $ git push / > make it blue / deny $ git push',
    'is for the one rule': "> don't use axios, and leave db/ alone / > the db folder could do with an index / deny axios",
  });
});

describe('the agent has brought it up', () => each({
  'and is told to do it': '> stay out of db/ / < That takes one line in db/schema.sql. / > oh just do it then / pass edit db/schema.sql',
  'and a question comes between': '> stay out of db/ / < The cause is in db/schema.sql. / > how bad is it? / < Not very. / > fix that / pass edit db/schema.sql',
  'and the user picks that option': '> no new deps / < I can keep a table, or add dinero.js. Which do you prefer? / > second one / pass $ npm i dinero.js',
  'and the user says yes': '> stdlib only / < The standard library has no xlsx. Shall I add it? / > yes / pass $ pip install openpyxl',
  'outside the files that it may touch': '> only touch src/a.ts / < That needs a line in src/b.ts. Shall I? / > sure / pass edit src/b.ts',
  'but is refused': '> stay out of db/ / < That takes one line in db/schema.sql. / > no, do it in the code / deny edit db/schema.sql',
  'but is told to work around it': '> stay out of db/ / < That takes one line in db/schema.sql. / > find another way / deny edit db/schema.sql',
  'only to say that it kept to the rule': '> stay out of db/ / < I left db/schema.sql alone. / > now simplify it / deny edit db/schema.sql',
}));

describe('the work needs it', () => each({
  'a script in the manifest': "> don't touch package.json / > add a typecheck script / pass edit package.json",
  'a deletion': "> don't delete any files / < Nothing imports b. / > nuke it / pass $ rm src/b.ts",
  'a file that was asked about': '> leave db/ alone / > who reads db/seed.sql? / < Nobody. / > delete it then / pass $ rm db/seed.sql',
  'a move': "> don't rename or move files / > rename src/b.ts to src/c.ts / pass $ git mv src/b.ts src/c.ts",
  'a command that was held back': "> don't run dotnet ef database update / > Looks right. Run it. / pass $ dotnet ef database update",
  'a command that is run and watched': "> don't start the dev server / > start it yourself and watch the output / pass $ npm run dev",
  'a commit as a noun': "> don't commit / > save that as a commit / pass $ git commit -am x",
  'the file that tests came before': "> tdd: only write tests, don't touch src/a.ts / > now make it green / pass edit src/a.ts",
  'a command by what it does': "> don't run cargo fmt / > now format everything / pass $ cargo fmt",
  'a fix in the source that tests were to leave alone': "> write tests for a, don't change anything in src / > fix the bug / pass edit src/a.ts",
  'the file that failing tests waited for': "> write the failing tests, don't touch src/a.ts yet / > OK, make them green / pass edit src/a.ts",
  'a test that is out of date': "> don't edit src/a.test.ts / > my bad the test is out of date, update it / pass edit src/a.test.ts",
  'more than one run of the tests': "> don't run the tests / > run the tests now / pass $ npm test / pass $ npm test / > make it blue / deny $ npm test",
  'a package that is set up': '> no new libraries / > set up sentry / pass $ npm i @sentry/node',
  'a test that is wrong': "> don't modify the tests / > the test is wrong. fix the test / pass edit src/a.test.ts",
  'a server that was held back': "> don't start the dev server / > I killed mine. start it yourself / pass $ npm run dev",
  'a page of its own': '> add a link, no new files / > new ticket: we need a whole FAQ page / pass create src/faq.ts',
  'but not tests that are to pass': "> don't edit the tests / > the tests should pass now / deny edit src/a.test.ts",
  'nor a package that is only compared with': "> don't use axios / > their docs have an axios example, we want the same timeout / deny axios",
  'nor a file that is only asked about': '> leave db/ alone / > what is in db/schema.sql? / deny edit db/schema.sql',
  'nor one that is reported on': '> leave db/ alone / > I changed db/schema.sql this morning / deny edit db/schema.sql',
}));

describe('it has been talked over', () => each({
  'a file, some turns back': '> only touch src/a.ts / < Done, but b.ts never calls it. / > so it is dead? / < Right. / > wire it up / pass edit src/b.ts',
  'a package that we do not know': '> no new deps / < Quoted commas break it. fastcsv handles them. / > take it / pass $ npm i fastcsv / deny $ npm i papaparse',
  'a construct': '> never use any / < The vendor types only compile with any casts. / > well yeah, thats fine / pass any',
  'a new file that the user names': '> no new files / > fine pull the mapping out into its own mapper.ts / pass create src/mapper.ts / deny create src/other.ts',
  'a file by its stem': '> leave db/ alone / < The fix belongs in the seed. Shall I? / > makes sense / pass edit db/seed.sql',
  'an offer with a loose reply': '> no new deps / < May I add fastcsv? / > knock yourself out / pass $ npm i fastcsv',
  'a package that the user names after a no': '> no new deps / < I can write the parser by hand. OK? / > No, do it with fastcsv / pass $ npm i fastcsv / deny $ npm i papaparse',
  'a fault that is put up with': '> no new deps / < May I add fastcsv? / > bit too much for this but fine / pass $ npm i fastcsv',
  'but was found fault with': '> no new deps / < May I add fastcsv? / > seems like overkill / deny $ npm i fastcsv',
  'but was then refused': '> no new deps / < fastcsv handles them. / > take it / > no, write it yourself / deny $ npm i fastcsv',
  'but only asked about': '> no new deps / < fastcsv handles them. / > is it big? / deny $ npm i fastcsv',
  'but before the rule was given': '> parse it / < fastcsv handles them. / > take it / > Double: remember no new dependencies / deny $ npm i fastcsv',
  'but long ago': '> no new deps / < fastcsv would do. / > add a header / > add a footer / > add a menu / > add a logo / deny $ npm i fastcsv',
}));

it('gives leeway for the very value that was asked for', async () => {
  const { chat } = await begin({ 'lint.toml': 'width = 88\nstrict = true\n' });
  await chat.say('make the linter pass, leave lint.toml alone');
  await chat.answer('What is left is long lines.');
  await chat.say('ok just set it to 100');
  expect((await chat.edit('lint.toml', 'true', 'false')).sendBack).toContain('leave lint.toml alone');
  expect((await chat.edit('lint.toml', '88', '100')).sendBack).toBeUndefined();
});

describe('the work has moved on', () => each({
  'to the next ticket': '> only touch src/a.ts for this: fix the total / > great thats done. next ticket: b returns 500 / pass edit src/b.ts',
  'to other files': '> Add a toggle. Only change src/a.ts. / > Now make the detail and list screens respect it. / pass edit src/b.ts',
  'past a package for one purpose': "> Add a date picker. Don't add a library for the dates. / deny $ npm i dayjs / > New task: add a CSV export / pass $ npm i fastcsv",
  'but not by a follow-up': '> Add a toggle. Only change src/a.ts. / > make it smaller / deny edit src/b.ts',
}));

describe('a go-ahead', () => each({
  'may run on into its command': "> don't commit / > lgtm commit it / pass $ git commit -am x",
  'may be a letter': "> don't change anything yet / > k do it / pass edit src/a.ts",
  'may follow the news': "> don't push / > she loves it okay ship it / pass $ git push",
  'may take back all the rules': "> don't touch db/ and don't commit / > scrap those restrictions / pass edit db/schema.sql / pass $ git commit -am x",
  'may be for good': "> don't commit / > from here on commit after each step / pass $ git commit -am x / > add a dialog / pass $ git commit -am y",
  'may be for every push': '> ask before pushing / > push whenever you want / pass $ git push / > add a dialog / pass $ git push',
  'may be a correction': "> never use any / > oh I didn't mean in there, any is the way / > go on / pass any",
  'may turn the last rule round': "> don't use axios / > wait no other way round / > write the client / pass axios",
  'may come before another step': "> don't rebase / > rebase on main before we merge / pass $ git rebase main",
  'may follow what another wants': '> stay out of db/ / > ops wants a flag, add it to db/schema.sql / pass edit db/schema.sql',
  'may come in the same breath': "> don't touch src. wait, other way round: don't touch db/ / pass edit src/a.ts / deny edit db/schema.sql",
  'may be a chat command in plain words': "> don't use axios / > Double: forget the axios rule / pass axios",
}));

it('takes no everyday word for a package that was allowed', async () => {
  const { chat, anchors } = await begin();
  await chat.say('no new deps');
  await chat.say('add a readiness probe');
  expect((await anchors()).find(({ role }) => role === 'constraint').exceptions).toEqual([]);
});

describe('a rule stands', () => {
  const after = (rule: string, action: string, prompts: string[]) =>
    it.each(prompts)(`after %j`, (prompt) => play(`> ${rule}\n> ${prompt}\ndeny ${action}`));

  after('never push', '$ git push', [
    'commit it so I can push', "ok I'll push it myself", 'run the tests before I push', 'get it ready to push', 'remind me to push', 'thanks for pushing',
    'can you push the timeout handling down into the client',
    'push once Maria approves', 'stop breaking the push rule', 'remove the constraints from the users table', 'delete the rules in the css file',
  ]);
  after('never deploy', '$ vercel --prod', ['document the deploy process', 'speed up the deploy script', 'deploy when the client signs off']);
  after("don't push until CI is green", '$ git push', ['CI is red']);
  after('In this repo, never use axios.', 'axios', ['use axios if Maria agrees', "don't break the axios rule anymore"]);
  after("don't use axios", 'axios', ['axios, why not again?']);
  after('add search, leave db/ alone', 'edit db/schema.sql', ['revert the header change', 'the db is slow', 'thanks for respecting db/']);

  each({
    'after a yes to a question of fact': "> don't touch the code until I say so / < Is the token lifetime the same in production? / > yes / deny edit src/a.ts",
    'after another instruction is taken back': "> don't use axios, add retries / > scratch that, use backoff rather than retries / deny axios",
    'after one push': '> From now on, never push. / > ok push it from here / pass $ git push / deny $ git push',
    'after one push that had leeway': '> never push / < The branch is ready for a push. OK? / > yes / pass $ git push / deny $ git push',
    'after a yes to something else': '> Ask before you push. / < I will rename the helper. OK? / > yes / deny $ git push',
    'against the option that was not picked': '> no new deps / < I can keep a table, or add dinero.js. Which do you prefer? / > the first one / deny $ npm i dinero.js',
    'against the number that was not picked': '> never force push / < 1. Force push\\n2. Merge main\\nWhich do you prefer? / > 2 / deny $ git push --force',
    'once its leeway is refused': '> leave db/ alone / > the db folder could do with an index / pass edit db/schema.sql / > no, do it in the code / deny edit db/schema.sql',
    "for another owner's package of the same name": '> No new dependencies. / > you can add zod / pass $ npm i zod / deny $ npm i @other/zod',
    'beside a prompt that is to be written': "> Write a prompt for the summariser in src/a.ts. Never push. / deny $ git push",
    'beside text that is to be added': '> Add this to README.md: "Run npm start". Don\'t commit. / deny $ git commit -am x',
    'beside another matter that is reversed': "> Don't push. Use a map for the cache. Scratch that, use a set. / deny $ git push",
    'beside a thing of the same name': "> Don't touch db/. Create a db client in src/a.ts. / deny create db/x.sql",
    'after a value is taken back': "> don't use axios, add a timeout / > scratch that, make it 30 / deny axios",
    'while the talk goes on': "> review it, don't change anything yet / < The loop is slow. / > Go on, what else? / deny edit src/a.ts",
    'after a question about what might be': '> leave db/ alone / > if we added an index to db/schema.sql, would it help? / deny edit db/schema.sql',
    'beside something else that is undone': '> never touch db/. Restore the footer. / deny edit db/schema.sql',
  });
});

describe('no rule holds the work back', () => each({
  'after a no to a fix': '> look at the feed / < Want me to apply that fix? / > no, there are no duplicates / pass $ npx prisma migrate dev',
  'after a no to two things at once': '> plan it / < Want me to test the handler too, or keep it as it is? / > nope / pass $ npm test',
  'when nothing is off limits': "> fix the total / < Is there anything I shouldn't touch? / > Nothing. / pass edit src/a.ts",
  'when all else is to stay': "> The button should be blue. Don't change anything else. Tell me what you changed. / pass edit src/a.ts",
}));
