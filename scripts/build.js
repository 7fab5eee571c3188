// npm runs this before it packs, and when it installs from git.
import { build } from './setup.js';

build();
