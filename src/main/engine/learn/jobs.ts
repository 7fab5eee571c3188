import { calibrateTerms } from './calibration.ts';
import { diffuseRows, multiplyRows } from './matrices.ts';
import { trainSvms } from './solver.ts';

export const svmJobs = { multiplyRows, diffuseRows, trainSvms, calibrateTerms };
