// Imported before any schema is made. Compiling each one costs a cold hook some 15 ms, which small records never earn back.
import * as z from 'zod';

z.config({ jitless: true });
