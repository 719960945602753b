import { DATA } from './data';
import { ERRORS } from './errors';
import { STRUCTURE } from './structure';
import { STYLES } from './styles';
import { TEXT } from './text';

export const DEFINITIONS = { ...STRUCTURE, ...ERRORS, ...TEXT, ...STYLES, ...DATA };
