import { testAgainstPyTorch } from '../support/pytorch-parity.ts';

testAgainstPyTorch('wasm');
