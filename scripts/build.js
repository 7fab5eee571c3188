// npm runs this before it packs, and when it installs from git.
import { setUp } from './setup.js';

setUp();
