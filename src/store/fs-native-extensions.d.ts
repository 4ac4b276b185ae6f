// Held at 1.5, which ships no types: 1.6 crashes Node 20 when it loads.
declare module 'fs-native-extensions' {
  export function tryLock(descriptor: number): boolean;
}
