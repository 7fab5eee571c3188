// The step before the benchmarks and the packaging. npm also runs it before it packs, and when it installs from git.
import { setUp } from './setup.js';

setUp();
