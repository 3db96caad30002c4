// A thread that reads a whole database for damage, which takes too long for the core's own.
import { parentPort, workerData } from 'node:worker_threads';
import { damageIn } from '../storage/damage.ts';

parentPort!.postMessage(damageIn(workerData));
