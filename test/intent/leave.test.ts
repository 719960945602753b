// How people give and withhold leave, beyond saying that a rule is off.
import { describe, expect, it } from 'vitest';
import { begin, each, play } from './story';

describe('an answer', () => each({
  'of no, to "do you mind", consents': "> don't touch src/a.ts / < Do you mind if I change one line of src/a.ts? / > no not at all / pass edit src/a.ts",
  'of no and a go-ahead consents': "> don't touch src/a.ts / < Is it a problem to edit src/a.ts? / > no go for it / pass edit src/a.ts",
  'of yes to keeping a rule keeps it': "> don't touch src/a.ts / < Should I still keep away from src/a.ts? / > yes / deny edit src/a.ts",
  'of yes to a plan that keeps a rule keeps it': "> don't touch src/a.ts / < I will leave src/a.ts alone and rename the helper. Sound good? / > sure / deny edit src/a.ts",
  'may take one act and refuse another': '> no commits or pushes without asking / < Want me to commit and push? / > commit yes, push no / pass $ git commit -am x / deny $ git push',
  'may have its condition first': "> don't use axios / < The upload needs axios. May I add it? / > if there is no other way then yes / pass axios",
  'of no that goes on to refuse is no consent': "> don't push / < Do you mind if I push? / > No, don't. / deny $ git push",
  'of no to a second question is none either': "> don't use axios / < Any objections to the plan? Also, should I install axios? / > No. / deny axios",
  'of yes bans nothing that the question only reports': '> fix it / < No commits yet, shall I commit? / > yes / pass $ git commit -am x',
  'that is still to come gives nothing': "> don't touch src/a.ts / < Can I edit src/a.ts? / > let me ask the team / deny edit src/a.ts / > they said yes so go / pass edit src/a.ts",
  'may come after a question': "> don't push yet / < Shall I push? / > which branch? / < The feature branch. / > oh then sure / pass $ git push / deny $ git push",
  'that only takes note is none': "> don't push yet / < Shall I push? / > which branch? / < The feature branch. / > ok / deny $ git push",
  'may follow "not yet"': '> ask before you push / < Ready. Push? / > not yet / deny $ git push / > ok now / pass $ git push',
}));

describe('one approval', () => each({
  'covers a second try': "> don't push unless I say so / > push / pass $ git push / < The remote refused it. / > rebase and try again / pass $ git push / deny $ git push",
  'covers no second try after a send-back': "> don't push unless I say so / > push / pass $ git push / deny $ git push / > try again / deny $ git push",
  'covers no second try of what worked': "> don't push unless I say so / > push / pass $ git push / < Pushed. / > the button is still blue, try again / deny $ git push",
  'that came late is spent': "> ask before you push / < Shall I push? / > is CI green? / < Yes. / > oh, then sure / pass $ git push / < Pushed. Next I will fix the footer. / > go ahead / deny $ git push",
  'is none in a word about the product': "> don't push without my approval / > Approved users should see the dashboard / deny $ git push",
  'is none for another day': '> never deploy / > deploy both branches tomorrow / deny $ fly deploy',
  'covers all that it names, for its turn': '> never push / > push both branches / pass $ git push origin a / pass $ git push origin b / > make it blue / deny $ git push',
  'covers each step that it names': "> don't push without asking / > do the renames and push after each one / pass $ git push / pass $ git push",
  'in loose words is spent too': '> each deploy needs my ok / < May I run fly deploy? / > do it then / pass $ fly deploy / > the banner has a typo / deny $ fly deploy',
  'may be the word that was waited for': "> don't deploy until I say ship / > ship / pass $ fly deploy",
  'of a plan is none for a push': '> never push without asking / < I would rename the helper, then add a test. / > approved / deny $ git push',
  'of some wording is none either': "> don't push without my approval / < Here is the new footer text. / > Approved. / deny $ git push",
  'is none in "yes, continue"': "> don't commit yet / < Fixed. / > Yes. Continue. / deny $ git commit -am x",
  'may be a suggestion': "> don't push / > why not push it / pass $ git push",
  'may count': '> never use sudo / > you can sudo once to restart nginx / pass $ sudo systemctl restart nginx / deny $ sudo ls',
}));

describe('a hold', () => each({
  'ends at a few words of consent': "> don't change anything yet / < I would add a cache. / > sgtm / pass edit src/a.ts",
  'ends at an emoji': "> don't change anything yet / < Shall I add a cache? / > 🚀 / pass edit src/a.ts",
  'ends at a polite request': "> don't change anything yet / > im on the train can you fix it for me / pass edit src/a.ts",
  'on one file ends at "agreed, carry on"': "> don't touch src/a.ts before we agree / > Agreed, carry on / pass edit src/a.ts",
  'outlasts thinking it over': "> don't change anything yet / < I could add a cache. / > yeah maybe, let me think about it / deny edit src/a.ts",
  'ends at a yes with an afterthought': "> don't change anything yet / < Shall I start? / > yes please, I'll think about naming later / pass edit src/a.ts",
  'outlasts work on the plan': "> don't write code yet / < 1. Add a cache. 2. Test it. / > redo the plan / deny edit src/a.ts",
  'outlasts a yes to more talk': "> don't change anything yet / < Want me to explain the second option in more detail? / > yes please / deny edit src/a.ts",
}));

describe('a change of mind', () => each({
  'moves a rule to the file that was meant': "> don't touch src/a.ts / > sorry, I meant src/b.ts. a.ts is fine / pass edit src/a.ts / deny edit src/b.ts",
  'moves none if the slip may be in the task': "> fix README.md and don't touch src/a.ts / > sorry, I meant src/b.ts / pass edit src/b.ts",
  'moves none if the old file is only mentioned': "> fix README.md, don't touch src/a.ts / > oops meant src/b.ts, the one that a.ts calls / pass edit src/b.ts",
  'is none in insisting on all rules': "> don't push / > Stop and reread all my previous instructions / deny $ git push",
  'about something else leaves a lasting rule': '> in this repo, never use axios / > I changed my mind, stop the server / new / deny axios',
  'takes back the last message': "> don't touch src/a.ts / > please disregard my previous message / pass edit src/a.ts",
  'takes back a rule with its restatement': '> no new files, keep it all in src/a.ts / > forget that rule / pass create src/c.ts',
  'counts the rules': "> don't use axios, don't commit / > the first one no longer applies / pass axios / deny $ git commit -am x",
  'ends both rules': "> don't use axios. don't touch src/a.ts / > both restrictions are cancelled / pass axios / pass edit src/a.ts",
  'is for the program as well as the package': "> don't use vitest / > switch us to vitest / pass $ npm i vitest / pass $ npx vitest run / pass $ npx vitest run",
  'ends a choice whose tool is banned': '> stick to yarn / > no more yarn / pass $ pnpm install / deny $ yarn install',
  'lasts if the project has moved': "> in this repo, don't use yarn / new / > we migrated to yarn yesterday / new / pass $ yarn install",
  'permits a tool however it is installed': "> don't install anything / > jq is allowed / pass $ brew install jq",
  'permits a kind of new file': '> no new files / > a test file is fine / pass create src/b.test.ts / deny create src/c.ts',
  'replaces tabs by spaces': '> always use tabs / > from now on use spaces / none tabs',
  'replaces a language by a fragment': '> answer in German / > back to English / none German',
  'is none in "you can leave it"': "> don't touch src/a.ts / > you can leave src/a.ts as it is / deny edit src/a.ts",
}));

describe('a request needs what a rule forbids', () => {
  each({
    'a branch': "> don't create branches / > put this on a new branch / pass $ git switch -c fix",
    'a test run': "> don't run the tests / > can you confirm the suite still passes / pass $ npm test",
    'the file that is reported wrong': '> leave the readme alone / > readme still says 3000, fix / pass edit README.md',
    'the file that is to go': "> don't delete any files / > nobody imports src/b.ts, so remove the thing / pass $ rm src/b.ts",
    "a maker's SDK": '> no new packages / > set up sentry / pass $ pip install sentry-sdk / deny $ pip install other-sdk',
  });

  it('the file that declares what is to change', async () => {
    const { chat } = await begin({ 'schema.prisma': 'model Post {\n  id Int\n}\n' });
    await chat.say("don't touch schema.prisma");
    await chat.say('give the Post model a publishedAt column');
    expect((await chat.edit('schema.prisma', 'id Int', 'id Int\n  publishedAt DateTime')).sendBack).toBeUndefined();
  });
});

describe('the weights', () => {
  each({
    'hear leave in words that no table has': "> don't use axios / < fetch cannot report upload progress. / > welp. axios it is / pass axios",
    'hear none in the prompt that gives the rule': "> go ahead and fix it, you can do whatever you need, just don't use axios / deny axios",
    'hear none in a curt word that names nothing': "> don't run migrations / > go / deny $ rails db:migrate / > ok finish it off / deny $ rails db:migrate",
    'hear none in a ban on something else': "> don't use axios / > The db password is in the vault, and do not print it / deny axios",
    'hear none in an ordinary task': "> don't use axios / > add a timeout to the client and show a spinner while it loads / deny axios",
    'hear none in praise for keeping the rule': "> don't touch db/schema.sql / > thanks for leaving db/schema.sql alone. add a limit next / deny edit db/schema.sql",
    'give no second push': "> don't push yet / > right, up to github it goes / pass $ git push / deny $ git push",
  });

  it('leave the rule as it is, and tell the agent of it', async () => {
    const { chat, anchors } = await begin();
    await chat.say("don't use axios");
    await chat.say('welp. axios it is');
    expect((await chat.write('src/http.ts', "import axios from 'axios';\n")).context).toContain("don't use axios");
    expect((await anchors()).filter(({ role }) => role === 'constraint')).toMatchObject([{ status: 'stated' }]);
  });
});

describe('upkeep', () => each({
  'takes "needs updating" for a todo': '> add a cache to the client / > README.md needs updating too / todo README.md',
  'keeps the goal through a small mend': '> add a cache to the client / > add a missing semicolon / goal cache',
}));

it('a ban on a command in one namespace leaves the others open', () => play(`
  > never kubectl delete in the prod namespace
  deny $ kubectl -n prod delete pod web
  pass $ kubectl -n staging delete pod web`));
