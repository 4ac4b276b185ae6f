import { answerCalls, endThread } from '../remote/answer-calls.js';
import { openCluster, type Cluster } from './cluster.js';

let cluster: Cluster;

const calls = {
  open: async (folder: string): Promise<void> => void (cluster = await openCluster(folder, endThread)),
  query: (sql: string, parameters?: unknown[]): Promise<unknown[]> => cluster.query(sql, parameters),
  script: (sql: string): Promise<void> => cluster.script(sql),
  close: (): Promise<void> => cluster.close(),
};
export type ClusterCalls = typeof calls;

answerCalls(calls);
