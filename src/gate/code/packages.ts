/** Names for one thing: a distribution and its import name. */
const SAME = [
  'pillow pil', 'beautifulsoup4 bs4 beautifulsoup', 'pyyaml yaml', 'scikit-learn sklearn', 'scikit-image skimage', 'opencv-python cv2 opencv',
  'python-dateutil dateutil', 'python-dotenv dotenv', 'pyjwt jwt', 'attrs attr', 'pytorch torch', 'djangorestframework rest-framework drf',
  'psycopg2 psycopg2-binary', 'pymupdf fitz', 'python-docx docx', 'pyserial serial', 'tailwind tailwindcss', 'next nextjs next.js',
  'vue vuejs vue.js', 'react reactjs react.js', 'express expressjs express.js', 'moment momentjs moment.js', 'three threejs three.js',
  'd3 d3js d3.js', 'dayjs day.js', 'chart.js chartjs',
].map((names) => names.split(' '));

/** Products that people name, and the packages through which code uses them. */
const CLIENTS = Object.entries({
  'redis': 'ioredis aioredis jedis io.lettuce stackexchange.redis predis redigo hiredis @upstash/redis django-redis',
  'postgres postgresql': 'pg postgres psycopg psycopg2 psycopg2-binary asyncpg pgx github.com/lib/pq npgsql tokio-postgres org.postgresql',
  'mysql': 'mysql2 pymysql mysqlclient mysqldb mysql-connector-python',
  'sqlite': 'sqlite3 better-sqlite3 aiosqlite rusqlite',
  'mongo mongodb': 'mongodb mongoose pymongo motor mongoid mongo-driver',
  'kafka': 'kafkajs kafka-python confluent-kafka aiokafka sarama rdkafka',
  'rabbitmq': 'amqplib pika aio-pika amqp091-go bunny',
  'elasticsearch': '@elastic/elasticsearch',
  'graphql': '@apollo/client @apollo/server apollo-server graphql-request graphene strawberry gqlgen',
  'redux': '@reduxjs/toolkit react-redux redux-thunk redux-saga',
  'react-query tanstack-query': '@tanstack/react-query react-query',
  'react-router': 'react-router-dom',
  'material-ui materialui mui': '@mui @material-ui',
  'chakra': '@chakra-ui', 'radix': '@radix-ui', 'ant-design': 'antd', 'nest nest.js': '@nestjs', 'drizzle': 'drizzle-orm drizzle-kit',
  'bootstrap': 'react-bootstrap', 'moment': 'moment-timezone', 'jquery': 'jquery-ui', 'framer framer-motion': 'framer-motion motion/react',
  'aws aws-sdk': 'aws-sdk @aws-sdk boto3 botocore', 'firebase': 'firebase-admin',
  'langchain': 'langchain-core langchain-community langchain-openai',
  'websocket websockets': 'ws socket.io socket.io-client websockets websocket', 'socket.io socketio': 'socket.io socket.io-client',
  'guava': 'com.google.common', 'spring': 'org.springframework', 'jackson': 'com.fasterxml.jackson', 'guzzle': 'guzzlehttp',
  'serde': 'serde-json',
  'newtonsoft json.net': 'newtonsoft.json', 'entity-framework ef-core': 'microsoft.entityframeworkcore', 'rxjava': 'io.reactivex',
  'orm': 'prisma sequelize typeorm drizzle-orm mongoose @mikro-orm sqlalchemy sqlmodel peewee tortoise gorm entgo.io diesel sea-orm hibernate',
}).map(([products, packages]) => ({ products: products.split(' '), packages: packages.split(' ') }));

/** Registries treat these spellings alike, and people type any of them. */
export const normalName = (name: string): string => name.toLowerCase().replace(/[_ ]/g, '-').replace(/::|\\/g, '/');

/** The whole segments by which people call a Go module, a Java group or a Composer package. */
function shortNames(name: string): string[] {
  const [host = '', ...rest] = name.split('/');
  if (rest.length > 0 && host.includes('.')) {
    return [host.split('.')[0] ?? '', rest.slice(0, 2)
      .join('/'), ...rest.slice(0, 2).flatMap((part) => [part, part.replace(/^go-|[-.]go$|\.v\d+$/, '')])];
  }
  if (/^(org|com|io|net|dev)\.|:/.test(name)) return name.split(/[.:]/).slice(1, 5);
  return name.startsWith('@') ? [host.slice(1)] : rest.slice(0, 1);
}

const MAX_NAME = 300;

/** Each beginning of a name that ends before one of the marks. */
const beginningsOf = (name: string, marks: RegExp): string[] => Array.from(name.slice(0, MAX_NAME).matchAll(marks), ({ index }) => name.slice(0, index));

/**
 * All that a package may be called. `path` is what was imported from it.
 * Its `relatives` (types, ES builds, single functions) count as using it, but not as upgrading or removing it.
 */
export function namesOfPackage(name: string, path: string, relatives: boolean): string[] {
  const [actual, imported] = [normalName(name), normalName(path)];
  const own = [actual, imported, ...shortNames(actual), ...beginningsOf(imported, /[/:]/g)];
  return relatives ? [...own, ...beginningsOf(imported, /\./g), actual.replace(/^@types\//, ''), actual.replace(/-es$/, '')] : own;
}

/** The packages that the user may mean by a name. */
export function packagesMeantBy(wanted: string): string[] {
  const typed = normalName(wanted).replace(/\/\*$/, '');
  const spellings = SAME.find((names) => names.includes(typed)) ?? [typed];
  return [...spellings, ...CLIENTS.filter(({ products }) => products.some((each) => spellings.includes(each))).flatMap(({ packages }) => packages)];
}
