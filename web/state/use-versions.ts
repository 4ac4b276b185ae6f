import { keyOf, readVersion, type Address, type Stored } from '../api/documents';
import { useQuery, type Query } from './use-query';

/** Version 0 stands for none. A version never changes, and the data is never that of other versions. */
export function useVersions(address: Address | undefined, ...versions: number[]): Query<(Stored | undefined)[]> {
  const query = useQuery(
    address && `${keyOf(address)} ${versions.join()}`,
    (signal) =>
      Promise.all(versions.map(async (version) => (version ? readVersion(address!, version, signal) : undefined))),
    { still: true },
  );
  return { ...query, data: query.pending ? undefined : query.data };
}
