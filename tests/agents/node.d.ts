// The parts of Node that agents/starter-node uses, for `tsc`.

declare module "node:crypto" {
  interface Hash {
    update(data: string): Hash;
    digest(): { readUInt32BE(offset?: number): number };
  }
  export function createHash(algorithm: string): Hash;
}

declare module "node:process" {
  export const stdin: AsyncIterable<Uint8Array>;
}

declare module "node:readline" {
  export function createInterface(options: {
    input: AsyncIterable<Uint8Array>;
  }): AsyncIterable<string>;
}
