// Names that are the same in every human language.
const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export const PROGRAMS = words(`npm npx pnpm yarn bun bunx deno node pip pip3 pipx uv poetry pipenv conda python python3 pytest tox cargo rustup gem
  bundle rails rake composer mvn gradle gradlew dotnet git gh docker docker-compose podman kubectl helm terraform tofu pulumi ansible aws gcloud az
  vercel netlify flyctl heroku wrangler firebase supabase sudo rm sed awk perl curl wget ssh scp rsync chmod chown pkill killall brew apt apt-get
  systemctl psql mysql sqlite3 redis-cli mongosh prisma alembic drizzle-kit prettier eslint biome ruff mypy tsc jest vitest gofmt rustfmt xcodebuild
  pod flutter grep rg bazel cmake sbt sls serverless cdk dbt flyway liquibase ansible-playbook nx turbo lerna fastlane adb yum dnf pacman crontab
  launchctl pm2 playwright cypress mocha rspec rubocop pylint flake8 isort goimports gofumpt golangci-lint clang-format`);

/** Programs that are ordinary words too, and count only before one of their subcommands or a flag. */
export const WORD_PROGRAMS = new Map(Object.entries({
  go: words('get mod tidy test build run generate install fmt vet'), make: words('test build lint deploy clean install release migrate generate'),
  mix: words('test format'), fly: words('deploy'), expo: words('prebuild eject'), next: words('dev build'), kill: words(''), black: words(''),
}));

export const TEST_RUNNERS = words('jest vitest pytest mocha rspec');

export const SERVICES = words(`nginx apache apache2 httpd caddy haproxy postgres postgresql mysqld mariadb redis memcached mongod kafka rabbitmq
  elasticsearch sshd celery sidekiq`);

/** Every script has these, so a ban on a library of the same name is not about them. */
export const SHELL_WORDS = words('echo time test sleep date read set export source wait sort head tail cut find print');

export const SUBCOMMANDS = words(`install i ci add remove uninstall update upgrade run exec test build start dev publish audit fix link version sync
  lock get mod tidy generate fmt vet clippy clean reset checkout restore switch stash pull push commit rebase merge revert cherry-pick tag branch
  config rm apply destroy delete plan import state migrate db compose up down prune system volume deploy pr create seed drop pip global rollout scale
  restart downgrade prebuild eject format release preview refresh taint s3 ec2 iam`);

/** A ban on git leaves these open anyway. */
export const GIT_LOOK_UPS = words('git status diff log show blame grep');

/** Well-known packages, so that "no lodash" is a rule while "no luck" is not. Those that a project declares count too. */
export const PACKAGES = words(`axios lodash underscore ramda moment momentjs moment.js dayjs luxon date-fns jquery react preact vue angular svelte
  redux mobx zustand recoil jotai rxjs express fastify koa nestjs next.js nextjs tailwind tailwindcss bootstrap mui material-ui antd chakra shadcn
  styled-components emotion sass framer-motion gsap d3 chart.js echarts zod yup joi ajv formik react-hook-form react-query swr apollo graphql prisma
  typeorm sequelize mongoose knex drizzle jest vitest mocha chai sinon enzyme cypress playwright puppeteer selenium webpack vite babel node-fetch
  superagent socket.io uuid dotenv winston pino passport nock msw typescript requests httpx aiohttp urllib3 pandas numpy scipy polars sklearn
  scikit-learn torch pytorch tensorflow keras matplotlib seaborn plotly django flask fastapi sqlalchemy pydantic celery pillow opencv beautifulsoup
  bs4 lxml langchain openai boto3 pickle unittest pytest asyncio threading multiprocessing subprocess argparse typer loguru pytz redis memcached kafka
  rabbitmq mongodb mongo postgres sqlite elasticsearch firebase supabase sentry gorm testify logrus zap cobra viper gin tokio serde anyhow thiserror
  rayon reqwest clap chrono lombok guava hibernate mockito jackson gson rxjava devise sidekiq automapper newtonsoft mediatr boost alamofire
  retrofit yargs minimist inquirer chalk execa cheerio jsdom ky nanoid immer classnames clsx recharts highcharts leaflet valtio xstate valibot
  trpc kysely hono bullmq ioredis bcrypt jsonwebtoken nodemailer multer esbuild rollup postcss supertest jasmine vuex pinia vuetify htmx nuxt
  tqdm scrapy pyyaml openpyxl xgboost networkx sympy streamlit gradio structlog psycopg pymongo peewee attrs dataclasses ioutil zerolog sqlx
  actix axum okhttp junit rspec nokogiri guzzle serilog dapper moq riverpod getx openssl`);

/** Well-known functions that look like plain words. */
const FUNCTIONS = words(`print println printf sprintf strcpy strcat strncpy gets scanf malloc calloc realloc alloca exec system fetch
  alert confirm debugger reduce
  foreach expect clone settimeout setinterval useeffect usestate usememo usecallback innerhtml localstorage sessionstorage dangerouslysetinnerhtml md5
  sha1 float float64 double noqa nosec nolint puts dd iterrows distinct lateinit process.env os.environ os.getenv import.meta.env ts-ignore
  ts-expect-error ts-nocheck eslint-disable`);

export const isWellKnown = (symbol: string): boolean => FUNCTIONS.has(symbol.toLowerCase().replace(/^[@.#]|\(\)$/g, ''));

/** What every program of a language can reach. */
const STANDARD = words('os sys time datetime random json subprocess np pd console window document process fs fmt ioutil std System Math Date DateTime JSON Thread');

/** `os.path`, but not `item.price`. */
export const isOfLibrary = (symbol: string): boolean => [STANDARD, PACKAGES].some((names) => names.has(/^(\w+)(\.|::)/.exec(symbol)?.[1] ?? ''));

/** Choosing one of these rules out the others. */
export const RIVALS = [['npm', 'pnpm', 'yarn', 'bun'], ['pip', 'uv', 'poetry', 'pipenv']];

export const EXTENSIONS = words(`ts tsx js jsx mjs cjs mts json jsonc yaml yml toml ini cfg conf env lock md mdx txt rst html css scss sass less vue
  svelte astro py pyi ipynb go mod sum rs java kt kts scala swift m mm c h cc cpp hpp cs csproj sln rb erb php ex exs jl tex bib zig dart lua sh bash zsh ps1 bat sql
  prisma proto graphql gql tf tfvars tfstate hcl xml gradle properties plist pbxproj prefab unity storyboard xib resx csv tsv parquet db sqlite snap
  svg png jpg jpeg gif pdf docx xlsx zip ico pem key crt po xlf ld tpl j2 example local config`);

export const FILE_NAMES = words('dockerfile makefile gemfile procfile jenkinsfile podfile rakefile justfile readme changelog license codeowners tsconfig');

/** With one of these first, `a/b` is a path even before it exists. */
export const FOLDERS = words(`src lib app apps packages pkg internal cmd test tests docs config scripts public db api server client services
  components vendor infra build dist`);

export const LANGUAGE_FILES: Readonly<Record<string, string>> = {
  python: 'py', typescript: '{ts,tsx}', ts: '{ts,tsx}', javascript: '{js,jsx,mjs,cjs}', js: '{js,jsx,mjs,cjs}',
  go: 'go', rust: 'rs', java: 'java', kotlin: 'kt',
  ruby: 'rb', php: 'php', swift: 'swift', sql: 'sql', yaml: '{yml,yaml}', json: 'json', html: 'html', proto: 'proto', terraform: 'tf', csv: 'csv', tsx: 'tsx',
  svg: 'svg', png: 'png', xml: 'xml', toml: 'toml', yml: '{yml,yaml}', vue: 'vue', graphql: '{graphql,gql}', plist: 'plist', header: '{h,hpp}',
  pbxproj: 'pbxproj', csproj: 'csproj', storyboard: 'storyboard',
};

/** Kinds of file that go by their name alone: "the pbxproj". "The json" may as well be a program's output. */
export const NAMED_KINDS = words('html pbxproj csproj storyboard plist proto');

export const HOSTS = words('vercel netlify heroku');

/** Where work is pushed or published, which narrows no ban on doing so. */
export const REMOTES = new Set([...words('remote origin github gitlab npm pypi crates.io registry work'), ...HOSTS]);

/** How code spells what people mean by a word: "don't mock the database", "no floats for money". */
export const IN_CODE = new Map(Object.entries({
  database: ['database', 'db', 'sql', 'repo', 'prisma', 'session', 'conn', 'pool', 'query'],
  db: ['database', 'db', 'sql', 'repo', 'prisma', 'session', 'conn', 'pool', 'query'],
  money: ['money', 'price', 'amount', 'total', 'cost', 'cent', 'balance', 'fee'],
  fetching: ['fetch', 'axios', 'api'],
}));

export const BRANCHES = words('main master develop dev trunk staging production prod release');

/** What a file that holds a plan is called. */
export const PLAN_FILE = /plan|proposal|design|spec|notes|propuesta|diseño|entwurf|konzept|方案|计划/i;

export const HAN = /\p{Script=Han}/u;
